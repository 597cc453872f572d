#!/usr/bin/env bash
# Two computers, as network namespaces joined only to each other: one hosts a match, and the other
# finds it in the launcher's list and joins it.
set -euo pipefail
work=$(mktemp -d) && host=vhw-host-$$ && guest=vhw-guest-$$ && started=()
trap 'kill "${started[@]}" 2>/dev/null || true; ip netns del $host; ip netns del $guest; rm -rf "$work"' EXIT
cd "$work"
ip netns add $host && ip netns add $guest
ip -n $host link add lan type veth peer lan netns $guest
ip -n $host address add 192.168.77.1/24 dev lan && ip -n $guest address add 192.168.77.2/24 dev lan
for computer in $host $guest; do ip -n "$computer" link set lan up && ip -n "$computer" link set lo up; done
await() { for _ in $(seq 600); do grep -qs "$1" "$2" && return || sleep 0.1; done; cat ./*.log; exit 1; }
ip -n $host -br link show lan >lan.log
until grep -q ' UP ' lan.log; do sleep 0.1 && ip -n $host -br link show lan >lan.log; done

ip netns exec $host "$VHW" bub -q -o --bot --headless --dir . --listen 0.0.0.0:5550 2>host.log &
started+=($!)
await 'waiting for a call on 192.168.77.1:5550' host.log

# A headless launcher asks the network nothing, so this one has a window.
Xvfb -displayfd 3 -nolisten tcp 3>display 2>/dev/null &
started+=($!)
await . display
printf '%s tap %s\n' 10 enter 20 down 30 down 40 down 50 enter 60 down 70 enter 400 enter >keys
DISPLAY=:$(cat display) ip netns exec $guest "$VHW" --mute --scale 1 --dir . --input keys --record list.vht >guest.log 2>&1 &
started+=($!)
await '^vhw bub -o --connect=192.168.77.1:5550' guest.log
await 'connected to 192.168.77.2' host.log

ip netns exec $guest "$VHW" bub -o --headless --dir . --frames 600 --connect 192.168.77.1 2>third.log && exit 1
grep 'is busy' third.log
"$VHW" trace verify list.vht
echo "the launcher found the host and its rules, and joined it"
