apiVersion: v1
kind: Service
metadata:
  name: machine
  labels:
    app.kubernetes.io/name: machine
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: machine
    app.kubernetes.io/managed-by: tosca-translate
  ports:
    - {name: tcp-80, port: 80, protocol: TCP, targetPort: 80}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: machine
  labels:
    app.kubernetes.io/name: machine
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: machine
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: machine
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: service
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: site
          image: nginx:1.27
          env:
            - name: GREETING
              value: Hello
          ports:
            - {containerPort: 80, protocol: TCP}
          readinessProbe:
            tcpSocket:
              port: 80
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: machine--firewall
  labels:
    app.kubernetes.io/name: machine--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: machine
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/instance: service
      ports:
        - {protocol: TCP, port: 80}
