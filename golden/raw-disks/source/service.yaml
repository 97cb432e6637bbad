tosca_definitions_version: tosca_2_0

metadata: {template_name: raw-disks}

description: Two servers, each with a volume that is attached but not mounted.

imports:
  - profile: org.oasis-open.simple:2.0

service_template:
  node_templates:
    store:
      type: Compute
      count: 2
      capabilities:
        os:
          properties: {type: linux, distribution: debian, version: "12.0"}
      requirements:
        - local_storage: disk

    disk:
      type: Storage.BlockStorage
      properties: {name: store-disk, size: 10 GiB}
