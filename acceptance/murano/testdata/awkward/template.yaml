heat_template_version: 2018-08-31
description: All that Murano would misread in a Heat template.
parameter_groups:
  - {label: Names, parameters: [db-name, in]}
parameters:
  db-name: {type: string, default: "it's", constraints: [{allowed_pattern: "[a-z']+"}]}
  in: {type: string, default: "o'clock", constraints: [{allowed_values: ["o'clock", noon]}]}
  path: {type: string, default: 'a\b', constraints: [{allowed_pattern: '\ba\\[a-z]'}]}
  digit: {type: string, default: 1, constraints: [{allowed_values: [1, 2]}]}
  share: {type: number, default: 0.5, constraints: [{range: {min: 0.25, max: 0.75}}]}
  count: {type: number, default: 2, constraints: [{range: {min: 1, max: 3}}]}
  agreed: {type: boolean, default: yes, constraints: [{allowed_values: [true]}]}
  settings: {type: json, default: {debug: off, size: 1}, constraints: [{length: {max: 2}}]}
  zones: {type: comma_delimited_list, default: [a, b], constraints: [{allowed_values: [a, b, c]}]}
conditions:
  at_noon: {equals: [{get_param: in}, noon]}
resources:
  nested:
    type: files/nested.yaml
outputs:
  all:
    value:
      - {get_param: db-name}
      - {if: [at_noon, twelve, {get_param: in}]}
      - {get_param: path}
      - {get_param: digit}
      - {get_param: share}
      - {get_param: count}
      - {get_param: agreed}
      - {get_param: [settings, debug]}
      - {get_param: zones}
      - [no, "no", 010]
  file:
    value: {get_attr: [nested, text]}
