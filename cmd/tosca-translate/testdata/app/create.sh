#!/bin/sh
echo "$PORT"
