tosca_definitions_version: tosca_simple_yaml_1_3

description: Brokers that follow their load on one network, and their store on another.

policy_types:
  example.Autoscaling:
    derived_from: tosca.policies.Scaling
    properties:
      min_instances: {type: integer}
      max_instances: {type: integer}

node_types:
  example.Broker:
    derived_from: tosca.nodes.SoftwareComponent
    capabilities:
      queue: tosca.capabilities.Endpoint
    requirements:
      - store:
          capability: tosca.capabilities.Endpoint.Database
          relationship: tosca.relationships.ConnectsTo

topology_template:
  node_templates:
    front:
      type: tosca.nodes.network.Network
      properties: {cidr: 192.168.10.0/24}

    back:
      type: tosca.nodes.network.Network
      properties: {cidr: 10.40.0.0/24}

    broker_host:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: {num_cpus: 4, mem_size: 8 GiB, disk_size: 30 GB}
        os:
          properties: {type: linux, distribution: rhel, version: "9.6"}

    broker_port:
      type: tosca.nodes.network.Port
      requirements:
        - binding: broker_host
        - link: front

    broker:
      type: example.Broker
      capabilities:
        queue:
          properties: {protocol: tcp, port: 5672}
      requirements:
        - host: broker_host
        - store: records
      interfaces:
        Standard:
          operations:
            start:
              implementation: announce.sh
              inputs:
                LISTEN: {concat: [{get_attribute: [broker_host, private_address]}, ":5672"]}
                STORE: {get_attribute: [store_host, private_address]}
                DATABASE: {get_property: [records, name]}

    entrance:
      type: tosca.nodes.LoadBalancer
      capabilities:
        client:
          properties: {protocol: tcp, port: 5672}
      requirements:
        - application: {node: broker, capability: queue}

    store_host:
      type: tosca.nodes.Compute

    store_port:
      type: tosca.nodes.network.Port
      properties: {ip_address: 10.40.0.10}
      requirements:
        - binding: store_host
        - link: back

    dbms:
      type: tosca.nodes.DBMS
      requirements:
        - host: store_host

    records:
      type: tosca.nodes.Database
      properties: {name: records}
      capabilities:
        database_endpoint:
          properties: {port: 5432}
      requirements:
        - host: dbms

  policies:
    - follow_load:
        type: example.Autoscaling
        targets: [broker_host]
        properties: {min_instances: 1, max_instances: 4}
        triggers:
          busy:
            event: load
            condition:
              constraint: cpu_utilization greater_than 70%
              period: 60 s
              evaluations: 3
              method: average
            action: []

  outputs:
    entrance:
      value: {get_attribute: [entrance, client, ip_address]}
    store:
      value: {get_attribute: [store_host, public_address]}
