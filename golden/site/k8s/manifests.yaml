apiVersion: v1
kind: Service
metadata:
  name: small
  labels:
    app.kubernetes.io/name: small
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: small
    app.kubernetes.io/managed-by: tosca-translate
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: small
  labels:
    app.kubernetes.io/name: small
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: small
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: small
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: service
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: small
          image: debian:12
          command:
            - sh
            - "-c"
            - |
              trap 'exit 0' TERM INT
              while :; do sleep 3600 & wait $!; done
          resources:
            requests:
              cpu: "1"
              memory: 1Gi
            limits:
              cpu: "1"
              memory: 1Gi
---
apiVersion: v1
kind: Service
metadata:
  name: large
  labels:
    app.kubernetes.io/name: large
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: large
    app.kubernetes.io/managed-by: tosca-translate
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: large
  labels:
    app.kubernetes.io/name: large
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: large
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: large
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: service
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: large
          image: ubuntu:24.04
          command:
            - sh
            - "-c"
            - |
              trap 'exit 0' TERM INT
              while :; do sleep 3600 & wait $!; done
          resources:
            requests:
              cpu: "2"
              memory: 6G
              ephemeral-storage: 40G
            limits:
              cpu: "2"
              memory: 6G
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: small--firewall
  labels:
    app.kubernetes.io/name: small--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: small
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
  ingress:
    - from:
        - ipBlock:
            cidr: 192.0.2.0/24
      ports:
        - {protocol: TCP, port: 22}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: large--firewall
  labels:
    app.kubernetes.io/name: large--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: large
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
  ingress:
    - from:
        - ipBlock:
            cidr: 192.0.2.0/24
      ports:
        - {protocol: TCP, port: 22}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: stack--outputs--service
  labels:
    app.kubernetes.io/name: stack--outputs
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
data:
  outputs.json: '{"address":"small"}'
