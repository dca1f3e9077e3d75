# Sourced by .ci/run: a real S3 server for the file tests, from conda-forge.
seaweedfs_version=4.18
seaweedfs="${XDG_CACHE_HOME:-$HOME/.cache}/terrasift/seaweedfs-$seaweedfs_version"
seaweedfs_pid=

install_s3() {
  [ -z "${TEST_S3_URL:-}" ] && [ ! -x "$seaweedfs/bin/weed" ] && command -v micromamba >/dev/null || return 0
  micromamba create --yes --quiet --prefix "$seaweedfs" --override-channels --channel conda-forge "seaweedfs=$seaweedfs_version"
}

# Starts it on loopback with its data in the folder $1, unless TEST_S3_URL names a bucket already.
# The bucket is private: the one account's secret is made for this run.
start_s3() {
  [ -z "${TEST_S3_URL:-}" ] || return 0
  if [ ! -x "$seaweedfs/bin/weed" ]; then
    echo 'SeaweedFS is not installed, as that needs micromamba, so the S3 tests are skipped.' >&2
    return 0
  fi
  local secret ports part flags=() at=0
  secret=$(openssl rand -hex 16)
  read -ra ports < <(node -e "
    const all = Array.from({ length: 8 }, () => net.createServer().listen(0, '127.0.0.1').unref());
    setTimeout(() => console.log(all.map((server) => server.address().port).join(' ')), 100)")
  for part in s3 master volume filer; do
    flags+=("-$part.port=${ports[at]}" "-$part.port.grpc=${ports[at + 1]}")
    at=$((at + 2))
  done
  mkdir -p "$1"
  cat >"$1/s3.json" <<JSON
{"identities": [{"name": "tests", "credentials": [{"accessKey": "tests", "secretKey": "$secret"}], "actions": ["Admin"]}]}
JSON
  (cd "$1" && exec "$seaweedfs/bin/weed" server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 "${flags[@]}" \
    -s3 -s3.config=s3.json -s3.ip.bind=127.0.0.1 -s3.port.iceberg=0 -s3.iam=false \
    -filer.localSocket=filer.sock -s3.localSocket=s3.sock -master.telemetry=false \
    -master.volumeSizeLimitMB=1024 -volume.max=32 -volume.minFreeSpace=0) >"$1/log" 2>&1 &
  seaweedfs_pid=$!
  # So that a `wait` for the steps does not wait for it.
  disown

  local bucket="127.0.0.1:${ports[0]}/tests"
  local put=(curl -fs -o /dev/null --noproxy '*' --max-time 20 -X PUT --aws-sigv4 aws:amz:us-east-1:s3
    --user "tests:$secret" -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD')
  for _ in $(seq 120); do
    "${put[@]}" "http://$bucket" || true
    if "${put[@]}" --data ready "http://$bucket/ready"; then
      export TEST_S3_URL="http://tests:$secret@$bucket"
      return 0
    fi
    sleep 0.5
  done
  tail -n 20 "$1/log" >&2
  return 1
}

stop_s3() { [ -z "$seaweedfs_pid" ] || kill -9 "$seaweedfs_pid" || true; }
