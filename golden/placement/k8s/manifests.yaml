apiVersion: v1
kind: Service
metadata:
  name: primary
  labels:
    app.kubernetes.io/name: primary
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: primary
    app.kubernetes.io/managed-by: tosca-translate
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: primary
  labels:
    app.kubernetes.io/name: primary
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  replicas: 1
  strategy:
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: primary
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: primary
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: service
        placement.tosca-translate/apart--placement: member
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels:
                  placement.tosca-translate/apart--placement: member
              topologyKey: kubernetes.io/hostname
      containers:
        - name: primary
          image: debian:12
          command:
            - sh
            - "-c"
            - |
              trap 'exit 0' TERM INT
              while :; do sleep 3600 & wait $!; done
---
apiVersion: v1
kind: Service
metadata:
  name: standby
  labels:
    app.kubernetes.io/name: standby
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: standby
    app.kubernetes.io/managed-by: tosca-translate
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: standby
  labels:
    app.kubernetes.io/name: standby
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  replicas: 1
  strategy:
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: standby
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: standby
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: service
        placement.tosca-translate/apart--placement: member
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels:
                  placement.tosca-translate/apart--placement: member
              topologyKey: kubernetes.io/hostname
      containers:
        - name: standby
          image: debian:12
          command:
            - sh
            - "-c"
            - |
              trap 'exit 0' TERM INT
              while :; do sleep 3600 & wait $!; done
---
apiVersion: v1
kind: Service
metadata:
  name: worker
  labels:
    app.kubernetes.io/name: worker
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: worker
    app.kubernetes.io/managed-by: tosca-translate
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
  labels:
    app.kubernetes.io/name: worker
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: worker
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: worker
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: service
        placement.tosca-translate/together--placement: member
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels:
                  placement.tosca-translate/together--placement: member
              topologyKey: kubernetes.io/hostname
      containers:
        - name: worker
          image: debian:12
          command:
            - sh
            - "-c"
            - |
              trap 'exit 0' TERM INT
              while :; do sleep 3600 & wait $!; done
---
apiVersion: v1
kind: Service
metadata:
  name: cache
  labels:
    app.kubernetes.io/name: cache
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: cache
    app.kubernetes.io/managed-by: tosca-translate
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cache
  labels:
    app.kubernetes.io/name: cache
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: cache
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: cache
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: service
        placement.tosca-translate/together--placement: member
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels:
                  placement.tosca-translate/together--placement: member
              topologyKey: kubernetes.io/hostname
      containers:
        - name: cache
          image: debian:12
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
  name: primary--firewall
  labels:
    app.kubernetes.io/name: primary--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: primary
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: standby--firewall
  labels:
    app.kubernetes.io/name: standby--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: standby
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: worker--firewall
  labels:
    app.kubernetes.io/name: worker--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: worker
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: cache--firewall
  labels:
    app.kubernetes.io/name: cache--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: cache
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
