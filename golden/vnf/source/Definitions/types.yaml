tosca_definitions_version: tosca_simple_yaml_1_3
imports:
  - https://forge.etsi.org/rep/nfv/SOL001/raw/v3.3.1/etsi_nfv_sol001_vnfd_types.yaml

node_types:
  example.Gateway:
    derived_from: tosca.nodes.nfv.VNF
    properties:
      descriptor_id: {type: string, default: example-gateway}
      descriptor_version: {type: string, default: "1.0"}
      provider: {type: string, default: Example}
      product_name: {type: string, default: Gateway}
      software_version: {type: string, default: "2.4"}
      vnfm_info: {type: list, entry_schema: {type: string}, default: ["etsivnfm:v3.3.1"]}
      flavour_id: {type: string, default: cluster}
      flavour_description: {type: string, default: ""}
