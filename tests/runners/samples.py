"""One small project for each runner that `init` knows.

Each has a test that is red at its second assertion, and one that is red with a random number and
its own path in the message. A green test stands where a careless command would skip it or merge it
with a red one: in a later file or module, under the same name. Where a runner can be told to stop
at the first failure, the project's settings do so.

The code's `first` is 11, which the first assertion wants. Its `total` is 55, which the green test
wants.
"""

import json
from dataclasses import dataclass


@dataclass
class Sample:
    needs: list  # Programs, or absolute paths.
    files: dict
    comment: str = "//"
    prepare: str = "true"  # What its developers have run in their checkout.


PYTHON = {
    "shop.py": "def values():\n    return 11, 55\n",
    "pytest.ini": "[pytest]\naddopts = -x -p no:cacheprovider\n",
    "test_a.py": """import random, shop
def test_adds():
    is_first, is_none = shop.values()[0] == 10 + 1, False
    assert is_first
    assert is_none
def test_noise(tmp_path):
    assert f"{random.random()} {tmp_path} {object()}" == __file__
""",
    "test_b.py": "import shop\ndef test_adds():\n    assert shop.values()[1] == 50 + 5\n",
}
PYPROJECT = """[project]
name = "shop"
version = "1"
requires-python = ">=3.9"
dependencies = []
[tool.poetry]
package-mode = false
[tool.uv]
package = false
"""


def node(package, header, manifest=None, more=None):
    start = header + '\nconst assert = require("node:assert"), shop = require("../shop.js");\n'
    return {
        "package.json": json.dumps({"devDependencies": dict.fromkeys(package.split(), "*"),
                                    **(manifest or {})}),
        "shop.js": "exports.first = 11;\nexports.total = 55;\n",
        "test/a.test.js": start + """test("adds", () => {
  assert.ok(shop.first === 10 + 1, "wrong");
  assert.ok(shop.first === 0, "wrong");
});
test("noise", () => {
  assert.strictEqual(`${Math.random()} ${process.pid} ${new Date()}`, __filename);
});
""",
        "test/b.test.js":
            start + 'test("adds", () => {\n  assert.strictEqual(shop.total, 50 + 5);\n});\n',
        **(more or {}),
    }


AVA = 'const test = (title, body) => require("ava")(title, t => { body(); t.pass(); });'
PLAYWRIGHT = 'module.exports = {maxFailures: 1, projects: [{name: "wide"}, {name: "narrow"}]};'

GO = {
    "go.mod": "module shop\ngo 1.19\n",
    "shop.go": "package shop\nconst First, Total = 11, 55\n",
    "shop_test.go": """package shop
import ("os"; "testing"; "time")
func TestAdds(t *testing.T) {
    if First != 10+1 {
        t.Fatal("wrong")
    }
    if First != 0 {
        t.Fatal("wrong")
    }
}
func TestNoise(t *testing.T) {
    here, _ := os.Getwd()
    t.Error(time.Now(), os.Getpid(), t.TempDir(), &here, here)
}
""",
    "bill/go.mod": "module bill\ngo 1.19\nrequire shop v0.0.0\nreplace shop => ../\n",
    "bill/bill_test.go": """package bill
import ("shop"; "testing")
func TestAdds(t *testing.T) { if shop.Total != 50+5 { t.Fatal("wrong") } }
""",
}

JUNIT = "import org.junit.Test;\nimport static org.junit.Assert.*;\npublic class ShopTest {\n"
JAVA = {
    ".gitignore": "target\nbuild\n.gradle\n",
    "core/src/main/java/Shop.java": "public class Shop { static int first = 11, total = 55; }\n",
    "core/src/test/java/ShopTest.java": JUNIT + """  @Test public void adds() {
    assertTrue(Shop.first == 10 + 1);
    assertTrue(Shop.first == 0);
  }
  @Test public void noise() {
    assertEquals(System.getProperty("user.dir"), Math.random() + " " + new Object());
  }
}
""",
    "api/src/test/java/ShopTest.java":
        JUNIT + "  @Test public void adds() { assertEquals(50 + 5, Shop.total); }\n}\n",
}
GROUP = "<groupId>shop</groupId><version>1</version>"


def pom(name, body):
    head = f"<modelVersion>4.0.0</modelVersion><artifactId>{name}</artifactId>"
    return f"<project>{head}{body}</project>"


PARENT = f"<parent>{GROUP}<artifactId>shop</artifactId></parent>"
MAVEN = {
    "pom.xml": pom("shop", GROUP + """<packaging>pom</packaging>
<modules><module>core</module><module>api</module></modules>
<properties><maven.compiler.source>8</maven.compiler.source>
  <maven.compiler.target>8</maven.compiler.target></properties>
<build><plugins><plugin><artifactId>maven-clean-plugin</artifactId><dependencies><dependency>
  <groupId>org.codehaus.plexus</groupId><artifactId>plexus-utils</artifactId><version>2.x</version>
</dependency></dependencies></plugin></plugins></build>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId>
  <version>4.x</version></dependency></dependencies>"""),
    "core/pom.xml": pom("core", PARENT),
    "api/pom.xml": pom("api", f"""{PARENT}<dependencies>
<dependency>{GROUP}<artifactId>core</artifactId></dependency></dependencies>"""),
    ".mvn/maven.config": "--offline -Dmaven.repo.local=/usr/share/maven-repo",
}
GRADLE = {
    "gradlew": '#!/bin/sh\nexec gradle --offline --no-daemon "$@"\n',
    "settings.gradle": 'rootProject.name = "shop"\ninclude "core", "api"\n',
    "build.gradle": """subprojects {
  apply plugin: "java"
  dependencies {
    testImplementation files("/usr/share/java/junit4.jar", "/usr/share/java/hamcrest.jar")
  }
}
project(":api") { dependencies { implementation project(":core") } }
""",
}

CRATE = '[package]\nname = "{}"\nversion = "0.1.0"\nedition = "2021"\n'
CARGO = {
    ".gitignore": "target\nCargo.lock\n",
    ".config/nextest.toml": '[profile.default.junit]\npath = "junit.xml"\n',
    "Cargo.toml": CRATE.format("shop") + '[workspace]\nmembers = ["bill"]\n',
    "src/lib.rs": "pub const FIRST: i32 = 11;\n",
    "tests/shop_test.rs": """#[test]
fn adds() {
    assert!(shop::FIRST == 10 + 1, "wrong");
    assert!(shop::FIRST == 0, "wrong");
}
#[test]
fn noise() {
    panic!("{:?} {}", std::time::Instant::now(), env!("CARGO_MANIFEST_DIR"));
}
""",
    "bill/Cargo.toml": CRATE.format("bill"),
}
TOTAL = "pub const TOTAL: i32 = 55;\n"
UNIT_TEST = TOTAL + "#[test]\nfn adds() { assert_eq!(TOTAL, 50 + 5) }\n"
DOCTEST = "/// ```\n/// assert_eq!(bill::TOTAL, 50 + 5);\n/// ```\n" + TOTAL

RSPEC = {
    ".gitignore": "Gemfile.lock\n",
    ".rspec": "--fail-fast\n",
    "Gemfile": 'gem "rspec"\ngem "rspec_junit_formatter"\n',
    "lib/shop.rb": "FIRST = 11\nTOTAL = 55\n",
    "spec/a_spec.rb": """require "shop"
RSpec.describe "shop" do
  it "adds" do
    expect(FIRST == 10 + 1).to be(true)
    expect(FIRST == 0).to be(true)
  end
  it("is noisy") { expect([rand, Object.new, Time.now]).to eq(__dir__) }
  it("adds") { expect(TOTAL).to eq(50 + 5) }
end
""",
}

CTEST = {
    ".gitignore": "build\n",
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.21)
project(shop C)
enable_testing()
add_executable(shop_test shop_test.c)
foreach(name adds noise total)
  add_test(${name} shop_test ${name})
endforeach()
""",
    "shop.h": "enum { first = 11, total = 55 };\n",
    "shop_test.c": """#include <stdio.h>
#include "shop.h"
#define CHECK(claim) if (!(claim)) return printf("%s:%d: failed\\n", __FILE__, __LINE__), 1
int main(int count, char** words) {
    if (*words[1] == 'n') return printf("error at %p in %s\\n", &count, words[0]), 1;
    CHECK(*words[1] != 'a' || first == 10 + 1);
    CHECK(*words[1] != 'a' || first == 0);
    CHECK(total == 50 + 5);
}
""",
}

LOCKED = {**PYTHON, "pyproject.toml": PYPROJECT, ".gitignore": ".venv\n"}
JUNIT_JAR = "/usr/share/java/junit4.jar"
SUREFIRE = "/usr/share/maven-repo/org/apache/maven/plugins/maven-surefire-plugin"

SAMPLES = {
    "pytest": Sample(["python3"], PYTHON, "#"),
    "venv": Sample(["python3"], {**PYTHON, ".gitignore": ".venv\n"}, "#",
                   "python3 -m venv --without-pip .venv"),
    "uv": Sample(["uv"], LOCKED, "#", "uv lock"),
    "poetry": Sample(["poetry"], LOCKED, "#", "poetry lock"),
    "jest": Sample(["jest"], node("jest jest-junit", "", {"jest": {"bail": 1}})),
    "vitest": Sample(["vitest"], node("vitest", "", more={
        "vitest.config.mjs": "export default {test: {globals: true, bail: 1}};"})),
    "mocha": Sample(["mocha"], node("mocha", "const test = it;", {"mocha": {"bail": True}})),
    "ava": Sample(["ava"], node("ava", AVA, {"ava": {"failFast": True}})),
    "playwright": Sample(["playwright"], node(
        "@playwright/test", 'const {test} = require("@playwright/test");',
        more={"playwright.config.js": PLAYWRIGHT, ".gitignore": "test-results\n"})),
    "node": Sample(["node"], node(
        "", 'const test = require("node:test");', {"scripts": {"test": "node --test"}})),
    "go": Sample(["go"], GO),
    "maven": Sample(["mvn", JUNIT_JAR, SUREFIRE], {**JAVA, **MAVEN}),
    "gradle": Sample(["gradle", JUNIT_JAR], {**JAVA, **GRADLE}, prepare="chmod +x gradlew"),
    "nextest": Sample(["cargo", "cargo-nextest"], {**CARGO, "bill/src/lib.rs": UNIT_TEST}),
    "doctest": Sample(["cargo", "cargo-nextest"], {**CARGO, "bill/src/lib.rs": DOCTEST}),
    "rspec": Sample(["bundle", "rspec"], RSPEC, "#"),
    # Its test frameworks come from NuGet alone, so it has no sample.
    "dotnet": Sample(["a test framework for .NET"], {}),
    "ctest": Sample(["cmake", "cc"], CTEST),
}
