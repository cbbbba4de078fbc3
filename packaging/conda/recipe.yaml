# For rattler-build. pack.sh sets the variables.
package:
  name: specgate
  version: ${{ env.get("VERSION") }}

source:
  path: ${{ env.get("INSTALLED") }}
  use_gitignore: false

build:
  string: ${{ env.get("ARCHITECTURE") }}_0
  script: cp -R bin share "$PREFIX"
  dynamic_linking:
    binary_relocation: false

requirements:
  run:
    - git

about:
  summary: Contract tests, mocks and a pull request gate from OpenAPI
  license: MIT
  license_file:
    - share/doc/specgate/LICENSE
    - share/doc/specgate/licenses/
