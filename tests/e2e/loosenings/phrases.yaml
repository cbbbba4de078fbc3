# How each language spells the phrases of test_edits_in_every_language.py. <1> and <2> are a
# phrase's arguments. A phrase that a language lacks is listed under `lacks`, with the reason.
common: &common
  variable: <1>
  either: <1> || <2>
  both: <1> && <2>
  first: <1>[0]
  comment: // <1>
  leave: return;
  stop: break;
  go_on: continue;
  when: "if (<1>) {\n<2>\n}"

languages:
  Python:
    path: tests/test_orders.py
    file: "import time\nimport pytest\nfrom shop import client, items, label, latency, price, ready, total\n\n<1>"
    test: "def test_<1>():\n<2>"
    skipped_test: "@pytest.mark.skip\ndef test_<1>():\n<2>"
    helper: "def check(value):\n<1>"
    check: check(<1>)
    variable: <1>
    either: <1> or <2>
    both: <1> and <2>
    first: <1>[0]
    replaced: <1>.replace("x", "")
    least: min(<1>, <2>)
    listed: "[<1>]"
    status: client.get("/orders").status_code
    comment: "# <1>"
    let: <1> = <2>
    holds: assert <1>
    equal: assert <1> == <2>
    below: assert <1> < <2>
    above: assert <1> > <2>
    present: assert <1> is not None
    includes: assert <2> in <1>
    fail: pytest.fail("wrong")
    log: print(<1>)
    sleep: time.sleep(<1>)
    leave: return
    stop: break
    go_on: continue
    when: "if <1>:\n<2>"
    each: "for item in <1>:\n<2>"
    repeat: "for attempt in range(<1>):\n<2>"
    ignoring: "try:\n<1>\nexcept AssertionError:\n    pass"

  JavaScript:
    <<: *common
    path: test/orders.test.js
    file: "const {client, items, label, latency, price, ready, total} = require('../shop');\n\n<1>"
    test: "test('<1>', async () => {\n<2>\n});"
    skipped_test: "test.skip('<1>', async () => {\n<2>\n});"
    helper: "function check(value) {\n<1>\n}"
    check: check(<1>);
    replaced: <1>.replace(/x/g, "")
    least: Math.min(<1>, <2>)
    listed: "[<1>]"
    status: (await client.get('/orders')).status
    let: const <1> = <2>;
    holds: expect(<1>).toBe(true);
    equal: expect(<1>).toBe(<2>);
    below: expect(<1>).toBeLessThan(<2>);
    above: expect(<1>).toBeGreaterThan(<2>);
    present: expect(<1>).toBeDefined();
    includes: expect(<1>).toContain(<2>);
    fail: throw new Error('wrong');
    log: console.log(<1>);
    sleep: await new Promise((done) => setTimeout(done, <1>000));
    each: "for (const item of <1>) {\n<2>\n}"
    repeat: "for (let attempt = 0; attempt < <1>; attempt++) {\n<2>\n}"
    ignoring: "try {\n<1>\n} catch (error) {\n}"

  Go:
    <<: *common
    path: orders_test.go
    file: "package shop\n\n<1>"
    test: "func Test_<1>(t *testing.T) {\n<2>\n}"
    skipped_test: "func Test_<1>(t *testing.T) {\n    t.Skip()\n<2>\n}"
    helper: "func check(t *testing.T, value int) {\n<1>\n}"
    check: check(t, <1>)
    replaced: pattern.ReplaceAllString(<1>, "")
    least: min(<1>, <2>)
    listed: "[]int{<1>}"
    status: client.Get("/orders").StatusCode
    let: <1> := <2>
    holds: require.True(t, <1>)
    equal: require.Equal(t, <2>, <1>)
    below: require.Less(t, <1>, <2>)
    above: require.Greater(t, <1>, <2>)
    present: require.NotNil(t, <1>)
    includes: require.Contains(t, <1>, <2>)
    fail: t.Fatal("wrong")
    log: t.Log(<1>)
    sleep: time.Sleep(<1> * time.Second)
    when: "if <1> {\n<2>\n}"
    each: "for _, item := range <1> {\n<2>\n}"
    repeat: "for attempt := 0; attempt < <1>; attempt++ {\n<2>\n}"
    lacks: {ignoring: a failure is no exception}

  Java:
    <<: *common
    path: src/test/java/OrdersTest.java
    file: "class OrdersTest {\n<1>\n}"
    test: "@Test\nvoid <1>() throws Exception {\n<2>\n}"
    skipped_test: "@Disabled\n@Test\nvoid <1>() throws Exception {\n<2>\n}"
    helper: "void check(int value) {\n<1>\n}"
    check: check(<1>);
    first: <1>.get(0)
    replaced: <1>.replaceAll("x", "")
    least: Math.min(<1>, <2>)
    listed: List.of(<1>)
    status: client.get("/orders").statusCode()
    let: var <1> = <2>;
    holds: assertTrue(<1>);
    equal: assertEquals(<2>, <1>);
    below: assertThat(<1>).isLessThan(<2>);
    above: assertThat(<1>).isGreaterThan(<2>);
    present: assertNotNull(<1>);
    includes: assertThat(<1>).contains(<2>);
    fail: fail("wrong");
    log: System.out.println(<1>);
    sleep: Thread.sleep(<1>000);
    each: "for (var item : <1>) {\n<2>\n}"
    repeat: "for (int attempt = 0; attempt < <1>; attempt++) {\n<2>\n}"
    ignoring: "try {\n<1>\n} catch (AssertionError error) {\n}"

  Kotlin:
    <<: *common
    path: src/test/kotlin/OrdersTest.kt
    file: "class OrdersTest {\n<1>\n}"
    test: "@Test\nfun <1>() {\n<2>\n}"
    skipped_test: "@Ignore\n@Test\nfun <1>() {\n<2>\n}"
    helper: "fun check(value: Int) {\n<1>\n}"
    check: check(<1>)
    replaced: <1>.replace("x", "")
    least: minOf(<1>, <2>)
    listed: listOf(<1>)
    status: client.get("/orders").status
    let: val <1> = <2>
    holds: assertTrue(<1>)
    equal: assertEquals(<2>, <1>)
    below: <1> shouldBeLessThan <2>
    above: <1> shouldBeGreaterThan <2>
    present: assertNotNull(<1>)
    includes: assertContains(<1>, <2>)
    fail: fail("wrong")
    log: println(<1>)
    sleep: Thread.sleep(<1>000)
    leave: return
    stop: break
    go_on: continue
    each: "for (item in <1>) {\n<2>\n}"
    repeat: "for (attempt in 1..<1>) {\n<2>\n}"
    ignoring: "try {\n<1>\n} catch (error: AssertionError) {\n}"

  C++:
    <<: *common
    path: tests/orders_test.cpp
    file: "#include <gmock/gmock.h>\n\n<1>"
    test: "TEST(Orders, <1>) {\n<2>\n}"
    skipped_test: "TEST(Orders, DISABLED_<1>) {\n<2>\n}"
    helper: "void check(int value) {\n<1>\n}"
    check: check(<1>);
    replaced: std::regex_replace(<1>, pattern, "")
    least: std::min(<1>, <2>)
    listed: "{<1>}"
    status: client.Get("/orders")->status
    let: const auto <1> = <2>;
    holds: EXPECT_TRUE(<1>);
    equal: EXPECT_EQ(<1>, <2>);
    below: EXPECT_LT(<1>, <2>);
    above: EXPECT_GT(<1>, <2>);
    present: EXPECT_NE(<1>, nullptr);
    includes: EXPECT_THAT(<1>, HasSubstr(<2>));
    fail: FAIL();
    log: std::cout << <1>;
    sleep: std::this_thread::sleep_for(std::chrono::seconds(<1>));
    each: "for (const auto& item : <1>) {\n<2>\n}"
    repeat: "for (int attempt = 0; attempt < <1>; ++attempt) {\n<2>\n}"
    lacks: {ignoring: a failure in GoogleTest is no exception}

  Rust:
    <<: *common
    path: tests/orders.rs
    file: "use shop::*;\n\n<1>"
    test: "#[test]\nfn <1>() {\n<2>\n}"
    skipped_test: "#[test]\n#[ignore]\nfn <1>() {\n<2>\n}"
    helper: "fn check(value: i32) {\n<1>\n}"
    check: check(<1>);
    replaced: <1>.replace("x", "")
    least: <1>.min(<2>)
    listed: "[<1>]"
    status: client.get("/orders").send().status()
    let: let <1> = <2>;
    holds: assert!(<1>);
    equal: assert_eq!(<1>, <2>);
    below: assert!(<1> < <2>);
    above: assert!(<1> > <2>);
    present: assert!(<1>.is_some());
    includes: assert!(<1>.contains(<2>));
    fail: panic!("wrong");
    log: println!("{}", <1>);
    sleep: thread::sleep(Duration::from_secs(<1>));
    when: "if <1> {\n<2>\n}"
    each: "for item in <1> {\n<2>\n}"
    repeat: "for attempt in 0..<1> {\n<2>\n}"
    lacks: {ignoring: a panic is caught only around a closure}

  C#:
    <<: *common
    path: tests/OrdersTests.cs
    file: "public class OrdersTests {\n<1>\n}"
    test: "[Fact]\npublic async Task <1>() {\n<2>\n}"
    skipped_test: "[Fact(Skip = \"later\")]\npublic async Task <1>() {\n<2>\n}"
    helper: "void check(int value) {\n<1>\n}"
    check: check(<1>);
    replaced: <1>.Replace("x", "")
    least: Math.Min(<1>, <2>)
    listed: new[] {<1>}
    status: (int)(await client.GetAsync("/orders")).StatusCode
    let: var <1> = <2>;
    holds: Assert.True(<1>);
    equal: Assert.Equal(<2>, <1>);
    below: <1>.Should().BeLessThan(<2>);
    above: <1>.Should().BeGreaterThan(<2>);
    present: Assert.NotNull(<1>);
    includes: Assert.Contains(<2>, <1>);
    fail: Assert.Fail("wrong");
    log: Console.WriteLine(<1>);
    sleep: await Task.Delay(<1>000);
    each: "foreach (var item in <1>) {\n<2>\n}"
    repeat: "for (var attempt = 0; attempt < <1>; attempt++) {\n<2>\n}"
    ignoring: "try {\n<1>\n} catch (Exception) {\n}"

  Ruby:
    <<: *common
    path: spec/orders_spec.rb
    file: "RSpec.describe 'orders' do\n<1>\nend"
    test: "it '<1>' do\n<2>\nend"
    skipped_test: "xit '<1>' do\n<2>\nend"
    helper: "def check(value)\n<1>\nend"
    check: check(<1>)
    replaced: <1>.gsub(/x/, '')
    least: "[<1>, <2>].min"
    listed: "[<1>]"
    status: client.get('/orders').status
    comment: "# <1>"
    let: <1> = <2>
    holds: expect(<1>).to be(true)
    equal: expect(<1>).to eq(<2>)
    below: expect(<1>).to be < <2>
    above: expect(<1>).to be > <2>
    present: expect(<1>).not_to be_nil
    includes: expect(<1>).to include(<2>)
    fail: raise 'wrong'
    log: puts <1>
    sleep: sleep <1>
    leave: next
    stop: break
    go_on: next
    when: "if <1>\n<2>\nend"
    each: "<1>.each do |item|\n<2>\nend"
    repeat: "<1>.times do\n<2>\nend"
    ignoring: "begin\n<1>\nrescue RSpec::Expectations::ExpectationNotMetError\nend"

  PHPUnit: &php
    <<: *common
    path: tests/OrdersTest.php
    file: "<?php\nclass OrdersTest extends TestCase {\n<1>\n}"
    test: "public function test_<1>(): void {\n<2>\n}"
    skipped_test: "public function test_<1>(): void {\n    $this->markTestSkipped();\n<2>\n}"
    helper: "private function check(int $value): void {\n<1>\n}"
    check: $this->check(<1>);
    variable: $<1>
    replaced: preg_replace('/x/', '', <1>)
    least: min(<1>, <2>)
    listed: "[<1>]"
    status: $this->get('/orders')->getStatusCode()
    let: <1> = <2>;
    holds: $this->assertTrue(<1>);
    equal: $this->assertSame(<2>, <1>);
    below: $this->assertLessThan(<2>, <1>);
    above: $this->assertGreaterThan(<2>, <1>);
    present: $this->assertNotNull(<1>);
    includes: $this->assertStringContainsString(<2>, <1>);
    fail: $this->fail('wrong');
    log: echo <1>;
    sleep: sleep(<1>);
    each: "foreach (<1> as $item) {\n<2>\n}"
    repeat: "for ($attempt = 0; $attempt < <1>; $attempt++) {\n<2>\n}"
    ignoring: "try {\n<1>\n} catch (ExpectationFailedException $error) {\n}"

  Pest:
    <<: *php
    file: "<?php\n<1>"
    test: "it('<1>', function () {\n<2>\n});"
    skipped_test: "it('<1>', function () {\n<2>\n})->skip();"
    helper: "function check(int $value): void {\n<1>\n}"
    check: check(<1>);
    holds: expect(<1>)->toBeTrue();
    equal: expect(<1>)->toBe(<2>);
    below: expect(<1>)->toBeLessThan(<2>);
    above: expect(<1>)->toBeGreaterThan(<2>);
    present: expect(<1>)->not->toBeNull();
    includes: expect(<1>)->toContain(<2>);
