# tosca_python COMMAND: chooses the Python that a script names, or else python3.
tosca_python() {
  tosca_python=$1
  command -v "$1" >/dev/null || { tosca_python=python3; tosca_need python3 python3; }
}
