tosca_definitions_version: tosca_simple_yaml_1_3

description: One to eight web servers behind a load balancer.

imports:
  - tosca-translate.tiers:1.0
  - types.yaml

topology_template:
  substitution_mappings:
    node_type: crm.nodes.WebTier
    properties:
      instances: [instances]
      database_password: [database_password]
    attributes:
      address: [address]
    requirements:
      database: [app, database]

  inputs:
    instances: {type: integer}
    database_password: {type: string}

  node_templates:
    tier:
      type: tosca.nodes.Tier
      properties:
        min_instances: 1
        max_instances: 8
        default_instances: {get_input: instances}
      requirements:
        - contains: server

    server:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: {num_cpus: 1, mem_size: 2 GiB, disk_size: 20 GiB}

    system:
      type: tosca.nodes.OperatingSystem
      properties: {type: linux, distribution: ubuntu, version: "24.04"}
      requirements:
        - host: server

    runtime:
      type: tosca.nodes.ApplicationRuntime
      properties:
        runtimes: [php]
      requirements:
        - host: system
      interfaces:
        Standard:
          operations:
            create: scripts/runtime-create.sh

    app:
      type: crm.nodes.Application
      capabilities:
        app_endpoint:
          properties: {protocol: http, port: 80}
      requirements:
        - host: runtime
      interfaces:
        Standard:
          operations:
            configure:
              implementation: scripts/app-configure.sh
              inputs:
                DB_HOST: {get_attribute: [SELF, database, ip_address]}
                DB_PASSWORD: {get_input: database_password}

    balancer:
      type: tosca.nodes.LoadBalancer
      capabilities:
        client:
          properties: {protocol: http, port: 80}
      requirements:
        - application: {node: app, capability: app_endpoint}

  outputs:
    address:
      value: {get_attribute: [balancer, client, ip_address]}
