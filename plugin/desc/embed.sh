#!/bin/sh
# Prints the C source that builds the named description files into the plugin and the tool.
set -eu
echo '#include "desc/source.h"'
printf '%s\n' '#define TEXT(name, bytes) {"built-in " name, bytes, sizeof bytes - 1}'
echo 'const struct desc_text desc_built_in[] = {'
for file; do
  echo "TEXT(\"${file##*/}\","
  tr -d '\r' <"$file" | sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/'
  echo '),'
done
echo '{0}};'
