tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  inputs:
    db_password: {type: string}
  node_templates:
    db:
      type: tosca.nodes.Compute
      capabilities:
        scalable:
          properties: {min_instances: 1, max_instances: 3, default_instances: 2}
      requirements:
        - local_storage:
            node: data
            relationship: {type: tosca.relationships.AttachesTo, properties: {location: /data}}
    data:
      type: tosca.nodes.Storage.BlockStorage
      properties: {name: data, size: 1 GB}
    # begin extra
    cache:
      type: tosca.nodes.Compute
      requirements:
        - local_storage:
            node: spool
            relationship: {type: tosca.relationships.AttachesTo, properties: {location: /spool}}
    spool:
      type: tosca.nodes.Storage.BlockStorage
      properties: {name: spool, size: 1 GB}
    # end extra
  outputs:
    address: {value: {get_attribute: [db, private_address]}}
    login: {value: {concat: ["app:", {get_input: db_password}]}}
