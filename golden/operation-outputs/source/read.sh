#!/bin/sh
echo "serial ${SERIAL}"
