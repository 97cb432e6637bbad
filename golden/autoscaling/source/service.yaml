tosca_definitions_version: tosca_simple_yaml_1_3

description: Web servers behind a load balancer, whose number follows their CPU load.

policy_types:
  example.Autoscaling:
    derived_from: tosca.policies.Scaling
    properties:
      min_instances: {type: integer}
      max_instances: {type: integer}
      default_instances: {type: integer}
      increment: {type: integer}
      cooldown: {type: integer}

topology_template:
  inputs:
    most:
      type: integer
      description: The most web servers to run.
      default: 5

  node_templates:
    web_host:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: {num_cpus: 2, mem_size: 2 GiB}
        os:
          properties: {type: linux, distribution: ubuntu, version: "24.04"}

    web:
      type: tosca.nodes.WebServer
      capabilities:
        data_endpoint:
          properties: {protocol: http, port: 8080}
      requirements:
        - host: web_host
      interfaces:
        Standard:
          operations:
            start: start.sh

    front:
      type: tosca.nodes.LoadBalancer
      properties: {algorithm: least_connections}
      capabilities:
        client:
          properties: {protocol: http, port: 80}
      requirements:
        - application: {node: web, capability: data_endpoint}

  policies:
    - follow_load:
        type: example.Autoscaling
        targets: [web_host]
        properties: {min_instances: 1, max_instances: {get_input: most}, default_instances: 2, increment: 1, cooldown: 120}
        triggers:
          busy:
            event: load
            condition:
              constraint: cpu_utilization greater_than 80%
              period: 300 s
              evaluations: 2
              method: average
            action: []
          idle:
            event: load
            condition:
              constraint: cpu_utilization less_than 20%
              period: 300 s
              evaluations: 3
              method: average
            action: []

  outputs:
    address:
      value: {get_attribute: [front, client, ip_address]}
