# deploy/build puts the two archives beside this file. The Supervisor says which it needs.
FROM scratch
ARG BUILD_ARCH
ADD root-${BUILD_ARCH}.tar.gz /
ENV PORCHLIGHT_DATA=/data/porchlight
CMD ["/usr/bin/porchlight", "serve"]
