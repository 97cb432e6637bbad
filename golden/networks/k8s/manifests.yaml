apiVersion: v1
kind: Service
metadata:
  name: edge
  labels:
    app.kubernetes.io/name: edge
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: edge
    app.kubernetes.io/managed-by: tosca-translate
  ports:
    - {name: tcp-443, port: 443, protocol: TCP, targetPort: 443}
---
apiVersion: v1
kind: Service
metadata:
  name: edge--public
  labels:
    app.kubernetes.io/name: edge
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  type: LoadBalancer
  selector:
    app.kubernetes.io/name: edge
    app.kubernetes.io/managed-by: tosca-translate
  ports:
    - {name: tcp-443, port: 443, protocol: TCP, targetPort: 443}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: edge
  labels:
    app.kubernetes.io/name: edge
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: edge
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: edge
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: service
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: edge
          image: debian:12
          command:
            - sh
            - "-c"
            - |
              trap 'exit 0' TERM INT
              while :; do sleep 3600 & wait $!; done
          ports:
            - {containerPort: 443, protocol: TCP}
---
apiVersion: v1
kind: Service
metadata:
  name: vault
  labels:
    app.kubernetes.io/name: vault
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: vault
    app.kubernetes.io/managed-by: tosca-translate
  ports:
    - {name: tcp-5432, port: 5432, protocol: TCP, targetPort: 5432}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: vault
  labels:
    app.kubernetes.io/name: vault
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: vault
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: vault
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: service
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: vault
          image: debian:12
          command:
            - sh
            - "-c"
            - |
              trap 'exit 0' TERM INT
              while :; do sleep 3600 & wait $!; done
          ports:
            - {containerPort: 5432, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: edge--firewall
  labels:
    app.kubernetes.io/name: edge--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: edge
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {protocol: TCP, port: 443}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: vault--firewall
  labels:
    app.kubernetes.io/name: vault--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: vault
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: edge
              app.kubernetes.io/managed-by: tosca-translate
      ports:
        - {protocol: TCP, port: 5432}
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
  outputs.json: '{"database_address":"vault","public_address":"edge"}'
