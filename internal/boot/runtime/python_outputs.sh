# Runs a Python script, and saves the environment variables that it sets.
tosca_python_outputs='
import os, runpy, sys
del sys.argv[0]
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
folder, names = os.environ["TOSCA_OUTPUTS"], os.environ["TOSCA_OUTPUT_NAMES"].split()
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
finally:
    for name in set(names) & set(os.environ):
        with open(os.path.join(folder, name), "wb") as out:
            out.write(getattr(os, "fsencode", str)(os.environ[name]))'
