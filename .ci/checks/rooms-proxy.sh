#!/usr/bin/env bash
# Two port scripts meet over wss://, through nginx on loopback as docs/rooms.md sets it up.
set -euo pipefail
work=$(mktemp -d) && started=()
trap 'kill "${started[@]}" 2>/dev/null || true; rm -rf "$work"' EXIT
docs=$PWD/docs/rooms.md
cd "$work"

openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost -keyout key.pem -out cert.pem \
  -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:false 2>/dev/null
"$VHW" serve --listen 0 --behind-proxy 2>serve.log &
started+=($!)
for _ in $(seq 100); do grep -q listening serve.log && break || sleep 0.1; done
server=$(sed -n 's/.*listening on //p' serve.log)
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
cat >nginx.conf <<CONF
daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off;
  server {
    listen 127.0.0.1:$port ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    $(sed -n "/^location/,/^}/{s/127.0.0.1:5580/$server/;p}" "$docs")
  }
}
CONF
nginx -p "$work" -e stderr -c nginx.conf &
started+=($!)

# Each raises DTR, sends a byte, and prints the other's byte and DSR.
for byte in 41 ff; do
  printf '%s\n' 'out 3fc 01' "out 3f8 $byte" 'repeat 20' 'until 3fd 01 01' end 'in 3f8' 'in 3fe 20' 'wait 1000000' >$byte.ports
done
meet() { timeout 60 "$VHW" script "$1.ports" --room "wss://localhost:$port/K7QM-2XPD" | grep '^..$' | xargs; }
SSL_CERT_FILE=cert.pem meet 41 >first &
first=$!
second=$(SSL_CERT_FILE=cert.pem meet ff)
wait $first
diff <(echo 'ff 20 41 20') <(echo "$(cat first) $second")
meet 41 2>untrusted.log && exit 1
grep certificate untrusted.log
echo "bytes and lines passed through nginx over TLS, and an unknown certificate was refused"
