# The Simple Profile for NFV: the draft that OpenStack follows, the types that
# Tacker derives from it, and the VDU types of the last draft.
tosca_definitions_version: tosca_simple_yaml_1_0

dsl_definitions:
  text: &text {type: string, required: false}
  number: &number {type: integer, required: false}
  flag: &flag {type: boolean, required: false}
  map: &map {type: map, required: false}
  list: &list {type: list, required: false}
  names: &names {type: list, entry_schema: {type: string}}
  link: &link {capability: tosca.capabilities.nfv.VirtualLinkable, relationship: tosca.relationships.nfv.VirtualLinksTo, occurrences: [0, 1]}
  binding: &binding {capability: tosca.capabilities.nfv.VirtualBindable, relationship: tosca.relationships.nfv.VirtualBindsTo, occurrences: [0, 1]}

data_types:
  tosca.datatypes.nfv.VirtualMemory:
    properties: {virtual_mem_size: {type: scalar-unit.size}, virtual_mem_oversubscription_policy: *text, numa_enabled: *flag}
  tosca.datatypes.nfv.VirtualCpu:
    properties:
      cpu_architecture: *text
      num_virtual_cpu: {type: integer}
      virtual_cpu_clock: {type: scalar-unit.frequency, required: false}
      virtual_cpu_oversubscription_policy: *text
      virtual_cpu_pinning: *map

artifact_types:
  tosca.artifacts.nfv.SwImage: {derived_from: tosca.artifacts.Deployment.Image}

capability_types:
  tosca.capabilities.nfv.VirtualLinkable: {derived_from: tosca.capabilities.network.Linkable}
  tosca.capabilities.nfv.VirtualBindable: {derived_from: tosca.capabilities.network.Bindable}
  tosca.capabilities.nfv.HA: &capability {derived_from: tosca.capabilities.Root}
  tosca.capabilities.nfv.HA.ActiveActive: {derived_from: tosca.capabilities.nfv.HA}
  tosca.capabilities.nfv.HA.ActivePassive: {derived_from: tosca.capabilities.nfv.HA}
  tosca.capabilities.nfv.Metric: *capability
  tosca.capabilities.nfv.Forwarder: *capability
  tosca.capabilities.nfv.VirtualStorage: *capability
  tosca.capabilities.nfv.VirtualCompute:
    derived_from: tosca.capabilities.Root
    properties:
      requested_additional_capabilities: *map
      virtual_memory: {type: tosca.datatypes.nfv.VirtualMemory}
      virtual_cpu: {type: tosca.datatypes.nfv.VirtualCpu}
  tosca.capabilities.tacker.Compute:
    derived_from: tosca.capabilities.Root
    properties:
      {num_cpus: *number, mem_size: *text, disk_size: *text, mem_page_size: *text, numa_node_count: *number, numa_nodes: *map, cpu_allocation: *map}

relationship_types:
  tosca.relationships.nfv.VirtualLinksTo:
    {derived_from: tosca.relationships.network.LinksTo, valid_target_types: [tosca.capabilities.nfv.VirtualLinkable]}
  tosca.relationships.nfv.VirtualBindsTo:
    {derived_from: tosca.relationships.network.BindsTo, valid_target_types: [tosca.capabilities.nfv.VirtualBindable]}
  tosca.relationships.nfv.HA: {derived_from: tosca.relationships.Root, valid_target_types: [tosca.capabilities.nfv.HA]}
  tosca.relationships.nfv.Monitor: {derived_from: tosca.relationships.ConnectsTo, valid_target_types: [tosca.capabilities.nfv.Metric]}
  tosca.relationships.nfv.ForwardsTo: {derived_from: tosca.relationships.Root, valid_target_types: [tosca.capabilities.nfv.Forwarder]}
  tosca.relationships.nfv.VDU.AttachedTo: {derived_from: tosca.relationships.Root, properties: {location: *text}}

node_types:
  tosca.nodes.nfv.VNF:
    derived_from: tosca.nodes.Root
    properties: {id: {type: string}, vendor: {type: string}, version: {type: version}}
    requirements: [virtualLink: {<<: *link, occurrences: [0, UNBOUNDED]}]
  tosca.nodes.nfv.VDU:
    derived_from: tosca.nodes.Compute
    capabilities:
      high_availability: {type: tosca.capabilities.nfv.HA}
      virtualbinding: {type: tosca.capabilities.nfv.VirtualBindable}
      monitoring_parameter: {type: tosca.capabilities.nfv.Metric}
    requirements:
      - high_availability: {capability: tosca.capabilities.nfv.HA, relationship: tosca.relationships.nfv.HA, occurrences: [0, 1]}
  tosca.nodes.nfv.CP:
    derived_from: tosca.nodes.network.Port
    properties: {type: *text}
    attributes: {address: {type: string}}
    capabilities: {forwarder: {type: tosca.capabilities.nfv.Forwarder}}
    requirements:
      - link: {capability: tosca.capabilities.network.Linkable, occurrences: [0, 1]}
      - binding: {capability: tosca.capabilities.network.Bindable, occurrences: [0, 1]}
      - virtualLink: *link
      - virtualBinding: *binding
  tosca.nodes.nfv.VL:
    derived_from: tosca.nodes.network.Network
    properties: {vendor: {type: string}}
    capabilities: &linkable {virtual_linkable: {type: tosca.capabilities.nfv.VirtualLinkable}}
  tosca.nodes.nfv.VL.ELine: &vl {derived_from: tosca.nodes.nfv.VL}
  tosca.nodes.nfv.VL.ELAN: *vl
  tosca.nodes.nfv.VL.ETree: *vl
  tosca.nodes.nfv.FP:
    derived_from: tosca.nodes.Root
    properties: {policy: *text}
    requirements:
      - forwarder: {capability: tosca.capabilities.nfv.Forwarder, relationship: tosca.relationships.nfv.ForwardsTo, occurrences: [0, UNBOUNDED]}

  tosca.nodes.nfv.VDU.Tacker:
    derived_from: tosca.nodes.nfv.VDU
    capabilities: {nfv_compute: {type: tosca.capabilities.tacker.Compute}}
    properties:
      name: *text
      image: *text
      flavor: *text
      availability_zone: *text
      metadata: *map
      config_drive: *flag
      key_name: *text
      user_data: *text
      user_data_format: *text
      config: *text
      mgmt_driver: *text
      service_type: *text
      placement_policy: *text
      monitoring_policy: *map
      app_monitoring_policy: *map
      reservation_metadata: *map
      maintenance: *flag
      vnfcs: *map
      namespace: *text
      mapping_ports: *list
      labels: *list
  tosca.nodes.nfv.VNFC.Tacker: {derived_from: tosca.nodes.SoftwareComponent}
  tosca.nodes.BlockStorage.Tacker: {derived_from: tosca.nodes.BlockStorage, properties: {image: *text}}
  tosca.nodes.BlockStorageAttachment:
    derived_from: tosca.nodes.Root
    properties: {location: {type: string}}
    requirements:
      - virtualBinding: {capability: tosca.capabilities.nfv.VirtualBindable}
      - virtualAttachment: {capability: tosca.capabilities.Attachment}
  tosca.nodes.nfv.CP.Tacker:
    derived_from: tosca.nodes.nfv.CP
    properties: {name: *text, mac_address: *text, management: *flag, anti_spoofing_protection: *flag, security_groups: *list, allowed_address_pairs: *list}
  tosca.nodes.nfv.FP.Tacker: &path
    derived_from: tosca.nodes.Root
    properties: {id: *number, symmetrical: *flag, correlation: *text, policy: *map, path: {type: list}}
  tosca.nodes.nfv.FP.TackerV2: *path

  tosca.nodes.nfv.VDU.Compute:
    derived_from: tosca.nodes.Root
    properties: {name: {type: string}, description: *text, boot_order: *list, nfvi_constraints: *list, configurable_properties: *map}
    capabilities:
      virtual_compute: {type: tosca.capabilities.nfv.VirtualCompute}
      virtual_binding: {type: tosca.capabilities.nfv.VirtualBindable}
      monitoring_parameter: {type: tosca.capabilities.nfv.Metric}
    requirements:
      - virtual_storage:
          {capability: tosca.capabilities.nfv.VirtualStorage, relationship: tosca.relationships.nfv.VDU.AttachedTo, occurrences: [0, UNBOUNDED]}
  tosca.nodes.nfv.VDU.VirtualStorage:
    derived_from: tosca.nodes.Root
    properties: {type_of_storage: {type: string}, size_of_storage: {type: scalar-unit.size}, rdma_enabled: *flag}
    capabilities: {virtual_storage: {type: tosca.capabilities.nfv.VirtualStorage}}
  tosca.nodes.nfv.Cpd:
    derived_from: tosca.nodes.Root
    properties: {layer_protocol: *text, role: *text, description: *text, address_data: *list}
  tosca.nodes.nfv.VduCpd:
    derived_from: tosca.nodes.nfv.Cpd
    properties: {bitrate_requirement: *number, virtual_network_interface_requirements: *list}
    requirements: [virtual_link: *link, virtual_binding: *binding]
  tosca.nodes.nfv.VnfVirtualLinkDesc:
    derived_from: tosca.nodes.Root
    properties: {connectivity_type: *map, description: *text, test_access: *list, vl_flavours: *map}
    capabilities: *linkable

group_types:
  tosca.groups.nfv.VNFFG:
    derived_from: tosca.groups.Root
    properties:
      vendor: {type: string}
      version: {type: string}
      number_of_endpoints: {type: integer}
      dependent_virtual_link: *names
      connection_point: *names
      constituent_vnfs: *names

policy_types:
  tosca.policies.tacker.Placement:
    derived_from: tosca.policies.Placement
    properties:
      policy: {type: string, default: affinity, constraints: [valid_values: [affinity, anti-affinity]]}
      strict: {type: boolean, default: false}
  tosca.policies.tacker.Scaling:
    derived_from: tosca.policies.Scaling
    properties:
      increment: {type: integer}
      targets: {<<: *names, required: false}
      min_instances: {type: integer}
      max_instances: {type: integer}
      default_instances: {type: integer}
      cooldown: {type: integer, default: 120}
  tosca.policies.tacker.Alarming: {derived_from: tosca.policies.Monitoring}
  tosca.policies.tacker.Reservation: {derived_from: tosca.policies.Reservation}
  tosca.policies.tacker.Monitoring:
    derived_from: tosca.policies.Root
    properties: {name: {type: string}, parameters: *map, actions: {type: map}}
