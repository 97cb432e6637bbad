apiVersion: v1
kind: Service
metadata:
  name: server
  labels:
    app.kubernetes.io/name: server
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: server
    app.kubernetes.io/managed-by: tosca-translate
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: server
  labels:
    app.kubernetes.io/name: server
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/name: server
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: server
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: service
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: server
          image: ubuntu:24.04
          command:
            - sh
            - "-c"
            - |
              trap 'exit 0' TERM INT
              while :; do sleep 3600 & wait $!; done
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: server--firewall
  labels:
    app.kubernetes.io/name: server--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: server
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
