# The VNF descriptor types of ETSI NFV-SOL 001, for a descriptor that imports
# them by URL. It spans the editions: structures that no target reads are left
# as plain maps, and a property that editions disagree on has no type.
tosca_definitions_version: tosca_simple_yaml_1_3

dsl_definitions:
  text: &text {type: string, required: false}
  number: &number {type: integer, required: false}
  count: &count {type: integer, constraints: [greater_or_equal: 0]}
  flag: &flag {type: boolean, required: false}
  size: &size {type: scalar-unit.size, required: false}
  map: &map {type: map, required: false}
  list: &list {type: list, required: false}
  any: &any {type: any, required: false}
  layers: &layers {type: list, entry_schema: {type: string, constraints: [valid_values: [ethernet, mpls, odu2, ipv4, ipv6, pseudo-wire]]}}
  link: &link {capability: tosca.capabilities.nfv.VirtualLinkable, relationship: tosca.relationships.nfv.VirtualLinksTo, occurrences: [0, 1]}

data_types:
  tosca.datatypes.nfv.VnfConfigurableProperties:
    properties: {is_autoscale_enabled: *flag, is_autoheal_enabled: *flag, vnfm_interface_info: *list, vnfm_oauth_server_info: *map}
  tosca.datatypes.nfv.VnfAdditionalConfigurableProperties: {properties: {is_writable_anytime: *flag}}
  tosca.datatypes.nfv.VnfcConfigurableProperties: &data {derived_from: tosca.datatypes.Root}
  tosca.datatypes.nfv.VnfcAdditionalConfigurableProperties: *data
  tosca.datatypes.nfv.VnfInfoModifiableAttributes: *data
  tosca.datatypes.nfv.VnfInfoModifiableAttributesExtensions: *data
  tosca.datatypes.nfv.VnfInfoModifiableAttributesMetadata: *data
  tosca.datatypes.nfv.VnfOperationAdditionalParameters: *data
  tosca.datatypes.nfv.VduLevel: {properties: {number_of_instances: *count}}
  tosca.datatypes.nfv.VduProfile:
    properties: {min_number_of_instances: *count, max_number_of_instances: *count, nfvi_maintenance_info: *map, modify_capacity_support: *list}
  tosca.datatypes.nfv.VirtualMemory:
    properties:
      virtual_mem_size: {type: scalar-unit.size}
      virtual_mem_oversubscription_policy: *text
      vdu_mem_requirements: *map
      numa_enabled: *flag
      huge_pages_requirements: *text
  tosca.datatypes.nfv.VirtualCpu:
    properties:
      num_virtual_cpu: {type: integer, constraints: [greater_than: 0]}
      cpu_architecture: *text
      virtual_cpu_clock: {type: scalar-unit.frequency, required: false}
      virtual_cpu_oversubscription_policy: *text
      vdu_cpu_requirements: *map
      virtual_cpu_pinning: *map
  tosca.datatypes.nfv.VirtualBlockStorageData:
    properties: {size_of_storage: {type: scalar-unit.size}, vdu_storage_requirements: *map, rdma_enabled: *flag}
  tosca.datatypes.nfv.VirtualObjectStorageData: {properties: {max_size_of_storage: *size}}
  tosca.datatypes.nfv.SwImageData:
    properties: &image
      name: *text
      version: *text
      provider: *text
      checksum: *any
      container_format: *text
      disk_format: *text
      min_disk: *size
      min_ram: *size
      size: *size
      operating_system: *text
      supported_virtualisation_environments: *list
  tosca.datatypes.nfv.ConnectivityType: {properties: {layer_protocols: *layers, flow_pattern: *text}}
  tosca.datatypes.nfv.VlProfile:
    properties: {max_bitrate_requirements: *map, min_bitrate_requirements: *map, qos: *map, virtual_link_protocol_data: *list}

artifact_types:
  tosca.artifacts.nfv.SwImage: {derived_from: tosca.artifacts.Deployment.Image, properties: *image}
  tosca.artifacts.nfv.HelmChart: {derived_from: tosca.artifacts.File}
  tosca.artifacts.Implementation.nfv.Mistral: {derived_from: tosca.artifacts.Implementation}

capability_types:
  tosca.capabilities.nfv.VirtualLinkable: &capability {derived_from: tosca.capabilities.Node}
  tosca.capabilities.nfv.VirtualBindable: *capability
  tosca.capabilities.nfv.VirtualStorage: {derived_from: tosca.capabilities.Root}
  tosca.capabilities.nfv.VirtualCompute:
    derived_from: tosca.capabilities.Node
    properties:
      virtual_memory: {type: tosca.datatypes.nfv.VirtualMemory}
      virtual_cpu: {type: tosca.datatypes.nfv.VirtualCpu}
      virtual_local_storage: {<<: *list, entry_schema: {type: tosca.datatypes.nfv.VirtualBlockStorageData}}
      logical_node: *map
      requested_additional_capabilities: *map
      compute_requirements: *map

relationship_types:
  tosca.relationships.nfv.VirtualLinksTo: {derived_from: tosca.relationships.DependsOn, valid_target_types: [tosca.capabilities.nfv.VirtualLinkable]}
  tosca.relationships.nfv.VirtualBindsTo: {derived_from: tosca.relationships.DependsOn, valid_target_types: [tosca.capabilities.nfv.VirtualBindable]}
  tosca.relationships.nfv.VipVirtualLinksTo: {derived_from: tosca.relationships.DependsOn}
  tosca.relationships.nfv.AttachesTo: {derived_from: tosca.relationships.Root, valid_target_types: [tosca.capabilities.nfv.VirtualStorage]}

interface_types:
  tosca.interfaces.nfv.Vnflcm:
    derived_from: tosca.interfaces.Root
    operations:
      instantiate: {}
      instantiate_start: {}
      instantiate_end: {}
      terminate: {}
      terminate_start: {}
      terminate_end: {}
      modify_information: {}
      modify_information_start: {}
      modify_information_end: {}
      change_flavour: {}
      change_flavour_start: {}
      change_flavour_end: {}
      change_external_connectivity: {}
      change_external_connectivity_start: {}
      change_external_connectivity_end: {}
      change_current_package: {}
      change_current_package_start: {}
      change_current_package_end: {}
      operate: {}
      operate_start: {}
      operate_end: {}
      heal: {}
      heal_start: {}
      heal_end: {}
      scale: {}
      scale_start: {}
      scale_end: {}
      scale_to_level: {}
      scale_to_level_start: {}
      scale_to_level_end: {}
      create_snapshot: {}
      create_snapshot_start: {}
      create_snapshot_end: {}
      revert_to_snapshot: {}
      revert_to_snapshot_start: {}
      revert_to_snapshot_end: {}
  tosca.interfaces.nfv.VnfIndicator: {derived_from: tosca.interfaces.Root}

node_types:
  tosca.nodes.nfv.VNF:
    derived_from: tosca.nodes.Root
    properties:
      descriptor_id: {type: string}
      descriptor_version: {type: string}
      provider: {type: string}
      product_name: {type: string}
      software_version: {type: string}
      vnfm_info: {type: list, entry_schema: {type: string}}
      flavour_id: {type: string}
      flavour_description: {type: string}
      ext_invariant_id: *text
      product_info_name: *text
      product_info_description: *text
      localization_languages: *list
      default_localization_language: *text
      configurable_properties: *any
      modifiable_attributes: *any
      lcm_operations_configuration: *any
      monitoring_parameters: *any
      vnf_profile: *any
    attributes: {scale_status: {type: map}}
    requirements: [virtual_link: *link]
    interfaces: {Vnflcm: {type: tosca.interfaces.nfv.Vnflcm}}
  tosca.nodes.nfv.Vdu.Compute:
    derived_from: tosca.nodes.Root
    properties:
      name: {type: string}
      description: {type: string}
      vdu_profile: {type: tosca.datatypes.nfv.VduProfile}
      sw_image_data: &image_data {type: tosca.datatypes.nfv.SwImageData, required: false}
      boot_order: *any
      boot_data: *any
      nfvi_constraints: *any
      monitoring_parameters: *any
      configurable_properties: *any
    capabilities:
      virtual_compute: {type: tosca.capabilities.nfv.VirtualCompute}
      virtual_binding: {type: tosca.capabilities.nfv.VirtualBindable}
    requirements:
      - virtual_storage: {capability: tosca.capabilities.nfv.VirtualStorage, relationship: tosca.relationships.nfv.AttachesTo, occurrences: [0, UNBOUNDED]}
  tosca.nodes.nfv.Vdu.VirtualBlockStorage:
    derived_from: tosca.nodes.Root
    properties:
      virtual_block_storage_data: {type: tosca.datatypes.nfv.VirtualBlockStorageData}
      sw_image_data: *image_data
      per_vnfc_instance: *flag
      nfvi_maintenance_info: *map
    capabilities: &storage {virtual_storage: {type: tosca.capabilities.nfv.VirtualStorage}}
  tosca.nodes.nfv.Vdu.VirtualObjectStorage:
    derived_from: tosca.nodes.Root
    properties: {virtual_object_storage_data: {type: tosca.datatypes.nfv.VirtualObjectStorageData}, per_vnfc_instance: *flag, nfvi_maintenance_info: *map}
    capabilities: *storage
  tosca.nodes.nfv.Vdu.VirtualFileStorage:
    derived_from: tosca.nodes.Root
    properties: {virtual_file_storage_data: {type: map}, per_vnfc_instance: *flag, nfvi_maintenance_info: *map}
    capabilities: *storage
    requirements: [virtual_link: *link]
  tosca.nodes.nfv.Cp:
    derived_from: tosca.nodes.Root
    properties: {layer_protocols: *layers, role: *text, description: *text, protocol: *list, trunk_mode: *flag}
  tosca.nodes.nfv.VduCp:
    derived_from: tosca.nodes.nfv.Cp
    properties: {order: {<<: *count, required: false}, vnic_type: *text, bitrate_requirement: *number, virtual_network_interface_requirements: *list}
    requirements:
      - virtual_link: *link
      - virtual_binding: {capability: tosca.capabilities.nfv.VirtualBindable, relationship: tosca.relationships.nfv.VirtualBindsTo, occurrences: [0, 1]}
  tosca.nodes.nfv.VnfExtCp:
    derived_from: tosca.nodes.nfv.Cp
    properties: {virtual_network_interface_requirements: *list}
    requirements: [external_virtual_link: *link, internal_virtual_link: *link]
  tosca.nodes.nfv.VipCp:
    derived_from: tosca.nodes.nfv.Cp
    properties: {dedicated_ip_address: *flag, vip_function: *text}
    requirements:
      - target: {capability: tosca.capabilities.Node, node: tosca.nodes.nfv.VduCp, relationship: tosca.relationships.DependsOn, occurrences: [1, UNBOUNDED]}
      - virtual_link: {<<: *link, relationship: tosca.relationships.nfv.VipVirtualLinksTo}
  tosca.nodes.nfv.VnfVirtualLink:
    derived_from: tosca.nodes.Root
    properties:
      connectivity_type: {type: tosca.datatypes.nfv.ConnectivityType}
      vl_profile: {type: tosca.datatypes.nfv.VlProfile}
      description: *text
      test_access: *list
      monitoring_parameters: *any
      nfvi_maintenance_info: *map
    capabilities: {virtual_linkable: {type: tosca.capabilities.nfv.VirtualLinkable}}

group_types:
  tosca.groups.nfv.PlacementGroup: {derived_from: tosca.groups.Root, properties: {description: *text}}

policy_types:
  tosca.policies.nfv.InstantiationLevels: {derived_from: tosca.policies.Root, properties: {levels: {type: map}, default_level: *text}}
  tosca.policies.nfv.ScalingAspects: {derived_from: tosca.policies.Root, properties: {aspects: {type: map}}}
  tosca.policies.nfv.VduInstantiationLevels:
    derived_from: tosca.policies.Root
    properties: {levels: &counts {type: map, entry_schema: {type: tosca.datatypes.nfv.VduLevel}}}
  tosca.policies.nfv.VduInitialDelta: {derived_from: tosca.policies.Root, properties: {initial_delta: {type: tosca.datatypes.nfv.VduLevel}}}
  tosca.policies.nfv.VduScalingAspectDeltas: {derived_from: tosca.policies.Root, properties: {aspect: {type: string}, deltas: *counts}}
  tosca.policies.nfv.VirtualLinkInstantiationLevels: {derived_from: tosca.policies.Root, properties: {levels: {type: map}}}
  tosca.policies.nfv.VirtualLinkBitrateInitialDelta: {derived_from: tosca.policies.Root, properties: {initial_delta: {type: map}}}
  tosca.policies.nfv.VirtualLinkBitrateScalingAspectDeltas: {derived_from: tosca.policies.Root, properties: {aspect: {type: string}, deltas: {type: map}}}
  tosca.policies.nfv.AffinityRule: &placement
    derived_from: tosca.policies.Placement
    properties: {scope: {type: string}, nfvi_maintenance_group_info: *map}
  tosca.policies.nfv.AntiAffinityRule: *placement
  tosca.policies.nfv.SecurityGroupRule:
    derived_from: tosca.policies.Root
    properties:
      description: *text
      direction: {type: string, default: ingress, constraints: [valid_values: [ingress, egress]]}
      ether_type: {type: string, default: ipv4, constraints: [valid_values: [ipv4, ipv6]]}
      protocol: {type: string, default: tcp}
      port_range_min: {type: integer, default: 0, constraints: &port [in_range: [0, 65535]]}
      port_range_max: {type: integer, default: 65535, constraints: *port}
  tosca.policies.nfv.SupportedVnfInterface: {derived_from: tosca.policies.Root, properties: {interface_name: {type: string}, details: *map}}
  tosca.policies.nfv.VnfIndicator: {derived_from: tosca.policies.Root, properties: {source: *text}}
