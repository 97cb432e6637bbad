tosca_definitions_version: tosca_simple_yaml_1_3
data_types:
  Level:
    derived_from: integer
    constraints: [in_range: [1, 9]]
  Limits:
    derived_from: tosca.datatypes.Root
    properties:
      files: {type: integer}
