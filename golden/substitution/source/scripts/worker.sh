#!/bin/sh
echo "worker uses $CACHE"
