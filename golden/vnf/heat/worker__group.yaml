# Written by tosca-translate. Change the source, not this file.
heat_template_version: "2018-08-31"
description: One instance of worker.
parameters:
  worker__flavor:
    type: string
  spread__placement__id:
    type: string
  backplane__subnet__id:
    type: string
  backplane__id:
    type: string
  worker__firewall__id:
    type: string
  backplane__firewall__neighbours__id:
    type: string
resources:
  worker:
    type: OS::Nova::Server
    properties:
      name: worker
      flavor: {get_param: worker__flavor}
      image: worker-2.4
      networks:
        - port: {get_resource: worker_port}
      scheduler_hints:
        group: {get_param: spread__placement__id}
      user_data_format: RAW
  worker_port:
    type: OS::Neutron::Port
    properties:
      network: {get_param: backplane__id}
      fixed_ips:
        - subnet: {get_param: backplane__subnet__id}
      security_groups:
        - {get_param: worker__firewall__id}
        - {get_param: backplane__firewall__neighbours__id}
