apiVersion: v1
kind: Secret
metadata:
  name: machine
  labels:
    app.kubernetes.io/name: machine
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
data:
  machine.TOSCA_input_api_token: bm90LWEtcmVhbC10b2tlbg==
