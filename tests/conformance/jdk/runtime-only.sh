#!/bin/sh
# Describes itself as the `java` of an installation without a compiler does.
cat >&2 <<END
    java.home = /no/jre
    java.specification.version = 17
    java.version = 17.0.1
END
