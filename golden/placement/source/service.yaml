tosca_definitions_version: tosca_simple_yaml_1_3

description: Two replicas that must not share a machine, and a worker that must share one with its cache.

policy_types:
  example.AntiAffinity:
    derived_from: tosca.policies.Placement
  example.Affinity:
    derived_from: tosca.policies.Placement

topology_template:
  node_templates:
    primary: &server
      type: tosca.nodes.Compute
      capabilities:
        os:
          properties: {type: linux, distribution: debian, version: "12.0"}
    standby: *server
    worker: *server
    cache: *server

  groups:
    replicas:
      type: tosca.groups.Root
      members: [primary, standby]

  policies:
    - apart:
        type: example.AntiAffinity
        targets: [replicas]
    - together:
        type: example.Affinity
        targets: [worker, cache]
