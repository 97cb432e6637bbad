#!/bin/sh
echo "serving on $LISTEN for $STORE"
