#!/bin/sh
export SERIAL=42
