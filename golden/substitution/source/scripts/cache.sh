#!/bin/sh
echo "cache listens on $PORT"
