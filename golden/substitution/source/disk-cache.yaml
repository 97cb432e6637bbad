tosca_definitions_version: tosca_2_0

imports:
  - profile: org.oasis-open.simple:2.0
  - types.yaml

service_template:
  substitution_mappings:
    node_type: Cache
    substitution_filter: {$get_property: [SELF, durable]}

  node_templates:
    bucket:
      type: Storage.ObjectStorage
      properties: {name: cache}
