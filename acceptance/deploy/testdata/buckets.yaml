tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs:
    db_password: {type: string}
  node_templates:
    files:
      type: tosca.nodes.Storage.ObjectStorage
      properties: {name: deploy-files}
    # begin extra
    logs:
      type: tosca.nodes.Storage.ObjectStorage
      properties: {name: deploy-logs}
    # end extra
  outputs:
    bucket: {value: {get_property: [files, name]}}
    login: {value: {concat: ["app:", {get_input: db_password}]}}
