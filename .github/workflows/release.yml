# A tag such as v0.2.0, which must be the version in Cargo.toml, is built, tested and published.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
  packages: write
jobs:
  release:
    runs-on: ubuntu-latest
    # Its C library is the oldest that the packages run on.
    container: rust:1.95-bookworm
    defaults:
      run:
        shell: bash
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - name: Install the tools
        run: |
          apt-get update
          apt-get install -y --no-install-recommends gcc-aarch64-linux-gnu libc6-dev-arm64-cross umoci buildah gh
          rustup target add aarch64-unknown-linux-gnu
      - name: Test and build
        run: |
          [ "v$(cargo pkgid | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME" ]
          cargo test --locked
          deploy/build
      - name: Publish the image
        env:
          STORAGE_DRIVER: vfs
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          buildah login --username "$GITHUB_ACTOR" --password-stdin ghcr.io <<<"$GH_TOKEN"
          buildah manifest create porchlight
          for archive in target/dist/*.oci.tar; do
            buildah manifest add porchlight "oci-archive:$archive"
          done
          for tag in "${GITHUB_REF_NAME#v}" latest; do
            buildah manifest push --all porchlight "docker://$image:$tag"
          done
      - name: Publish the add-on, as the branch add-on
        working-directory: target/dist/add-on
        run: |
          git init --quiet
          git add .
          git -c user.name=release -c user.email=release@localhost commit --quiet --message "Porchlight $GITHUB_REF_NAME"
          git push --force "https://x-access-token:$GH_TOKEN@github.com/$GITHUB_REPOSITORY" HEAD:refs/heads/add-on
      - name: Publish the packages
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes target/dist/porchlight_* target/dist/SHA256SUMS
