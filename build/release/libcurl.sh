# shellcheck shell=sh
# Builds a static libcurl for HTTP alone, from Debian 12's source with its security patches. Debian's own static library
# would need Kerberos, LDAP, SSH and more.

# It gets no place to look for certificates, since distributions differ: generator/trust.c finds them.
# It reads no openssl.cnf, which may be for another OpenSSL and name that one's modules.
libcurl_options='--disable-shared --disable-dependency-tracking --with-pic --with-openssl --with-nghttp2
	--enable-threaded-resolver --enable-ipv6 --without-ca-bundle --without-ca-path --disable-openssl-auto-load-config
	--disable-dict --disable-file --disable-ftp --disable-gopher --disable-imap --disable-ldap --disable-mqtt
	--disable-pop3 --disable-rtsp --disable-smb --disable-smtp --disable-telnet --disable-tftp --disable-ntlm
	--disable-manual --without-brotli --without-libgsasl --without-libidn2 --without-libpsl --without-librtmp
	--without-zlib --without-zstd'

# libcurl_compile <machine> <folder of the source package> <folder to install below>
libcurl_compile() (
	set -e
	dpkg-source --no-check --no-copy --skip-patches --extract "$2"/*.dsc "${work:?}/curl"
	cd "$work/curl"
	# The two that are left out turn it into Debian's libraries for GnuTLS and NSS.
	grep -Ev '^(#|$)|_(gnutls|nss)\.patch$' debian/patches/series | xargs -I {} patch -p1 --batch -i debian/patches/{}
	# shellcheck disable=SC2086 # a list of words
	./configure --host="$1-linux-gnu" --prefix=/usr --libdir="/usr/lib/$1-linux-gnu" $libcurl_options \
		CPPFLAGS=-D_FORTIFY_SOURCE=2 CFLAGS='-O2 -fstack-protector-strong'
	make -j"$(nproc)" -C lib install DESTDIR="$3"
	make -C include install DESTDIR="$3"
	install -D -m 644 debian/copyright "$3/usr/share/doc/libcurl/copyright"
	install -D -m 644 libcurl.pc "$3/usr/lib/$1-linux-gnu/pkgconfig/libcurl.pc"
)

# libcurl_add <machine> <folder of the source package> adds it to the unpacked libraries. The build is kept with the
# downloads, for as long as this file, the source and the libraries below it stay the same.
libcurl_add() {
	key=$(cat build/release/libcurl.sh "$2"/*.dsc "$PKG_CONFIG_LIBDIR/../libssl.a" "$PKG_CONFIG_LIBDIR/../libnghttp2.a" |
		sha256sum | cut -c 1-16)
	kept=${downloads:?}/libcurl-$1-$key
	if [ ! -d "$kept" ]; then
		rm -rf "$downloads/libcurl-$1"-*
		# In the background, since a shell ignores "set -e" in a command whose status it tests.
		libcurl_compile "$1" "$2" "$work/libcurl" >"$work/libcurl.log" 2>&1 &
		wait $! || fail "$(tail -n 30 "$work/libcurl.log" && echo 'Cannot build libcurl.')"
		cp -R "$work/libcurl" "$kept.part"
		mv "$kept.part" "$kept"
	fi
	cp -R "$kept/usr" "${libraries:?}"
	sed -i "s|=/usr|=$libraries/usr|; /^Libs.private:/d; s|^Libs:.*|& -lnghttp2|" "$PKG_CONFIG_LIBDIR/libcurl.pc"
}
