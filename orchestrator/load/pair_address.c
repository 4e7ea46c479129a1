#include "load/pair_address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdint.h>

#include "base/files.h"
#include "base/strings.h"
#include "base/text.h"

#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ._-" DIGITS

enum {
	LONGEST_HOST = 253,
	LONGEST_ROUTE_TABLE = 1 << 20
};

/* The columns of /proc/net/route. */
enum {
	ROUTE_INTERFACE,
	ROUTE_METRIC = 6,
	ROUTE_MASK
};

static bool is_ipv6(const char *host)
{
	struct in6_addr address;
	return inet_pton(AF_INET6, host, &address) == 1;
}

static bool read_port(const char *text, unsigned *port)
{
	long number = *text == ':' && !text[1 + strspn(text + 1, DIGITS)] ? strtol(text + 1, NULL, 10) : 0;
	*port = number <= UINT16_MAX ? (unsigned)number : 0;
	return *port || !*text;
}

bool pair_address_parse(struct pair_address *address, const char *text)
{
	bool has_brackets = *text == '[';
	size_t length = is_ipv6(text) ? strlen(text) : strcspn(text + has_brackets, has_brackets ? "]" : ":");
	*address = (struct pair_address){.host = xformat("%.*s", (int)length, text + has_brackets)};
	const char *rest = text + has_brackets + length;
	if (has_brackets)
		return *rest && is_ipv6(address->host) && read_port(rest + 1, &address->port);
	return *text && length <= LONGEST_HOST && (is_ipv6(text) || strspn(text, NAME_CHARACTERS) == length) &&
		read_port(rest, &address->port);
}

char *pair_address_text(const struct pair_address *address)
{
	return xformat(strchr(address->host, ':') ? "[%s]:%u" : "%s:%u", address->host, address->port);
}

static struct in6_addr mapped(struct in_addr four)
{
	return (struct in6_addr){.s6_addr32 = {0, 0, htonl(0xffff), four.s_addr}};
}

/* inet_aton() knows the short forms that libcurl takes too, like 127.1. */
static bool read_ip(const char *host, struct in6_addr *address)
{
	struct in_addr four;
	if (!inet_aton(host, &four))
		return inet_pton(AF_INET6, host, address) == 1;
	*address = mapped(four);
	return true;
}

bool pair_host_is_wildcard(const char *host)
{
	struct in6_addr address;
	return read_ip(host, &address) &&
		(IN6_IS_ADDR_UNSPECIFIED(&address) || (IN6_IS_ADDR_V4MAPPED(&address) && !address.s6_addr32[3]));
}

bool pair_host_is_loopback(const char *host)
{
	struct in6_addr address;
	if (read_ip(host, &address))
		return IN6_IS_ADDR_LOOPBACK(&address) || pair_host_is_wildcard(host) ||
			(IN6_IS_ADDR_V4MAPPED(&address) && address.s6_addr[12] == IN_LOOPBACKNET);
	char *dotted = xformat(".%s%s", host, text_ends_with(host, ".") ? "" : ".");
	bool is_loopback = text_ends_with(dotted, ".localhost.");
	free(dotted);
	return is_loopback;
}

static bool read_interface(const struct ifaddrs *interface, struct in6_addr *address)
{
	int family = interface->ifa_addr ? interface->ifa_addr->sa_family : AF_UNSPEC;
	if (family == AF_INET)
		*address = mapped(((const struct sockaddr_in *)interface->ifa_addr)->sin_addr);
	else if (family == AF_INET6)
		*address = ((const struct sockaddr_in6 *)interface->ifa_addr)->sin6_addr;
	return family == AF_INET || family == AF_INET6;
}

bool pair_host_is_own(const char *host)
{
	struct in6_addr wanted;
	struct in6_addr address;
	struct ifaddrs *interfaces;
	if (!read_ip(host, &wanted) || getifaddrs(&interfaces))
		return false;
	bool is_own = pair_host_is_loopback(host);
	for (const struct ifaddrs *it = interfaces; it; it = it->ifa_next)
		is_own |= read_interface(it, &address) && IN6_ARE_ADDR_EQUAL(&address, &wanted);
	freeifaddrs(interfaces);
	return is_own;
}

/* The interface of the default route, or NULL. */
static char *default_interface(void)
{
	struct buffer table = {0};
	struct error ignored = {0};
	struct strings rows = {0};
	char *name = NULL;
	unsigned long lowest = 0;
	file_read("/proc/net/route", LONGEST_ROUTE_TABLE, &table, &ignored);
	strings_split(&rows, buffer_text(&table), '\n');
	for (size_t i = 0; i < rows.count; i++) {
		struct strings cells = {0};
		strings_split(&cells, rows.items[i], '\t');
		bool is_default = cells.count > ROUTE_MASK && strcmp(cells.items[ROUTE_MASK], "00000000") == 0;
		if (is_default && (!name || strtoul(cells.items[ROUTE_METRIC], NULL, 10) < lowest)) {
			free(name);
			name = xstrdup(cells.items[ROUTE_INTERFACE]);
			lowest = strtoul(cells.items[ROUTE_METRIC], NULL, 10);
		}
		strings_release(&cells);
	}
	strings_release(&rows);
	error_release(&ignored);
	buffer_release(&table);
	return name;
}

/* The way out counts most, then a link that is connected, then IPv4. 0 is of no use. */
static int rank_of(const struct ifaddrs *interface, const struct in6_addr *address, const char *way_out)
{
	if (!(interface->ifa_flags & IFF_UP) || (interface->ifa_flags & IFF_LOOPBACK) || IN6_IS_ADDR_LINKLOCAL(address))
		return 0;
	return 1 + 4 * (way_out && strcmp(interface->ifa_name, way_out) == 0) +
		2 * !!(interface->ifa_flags & IFF_RUNNING) + IN6_IS_ADDR_V4MAPPED(address);
}

char *pair_host_default(void)
{
	struct ifaddrs *interfaces;
	if (getifaddrs(&interfaces))
		return NULL;
	char *way_out = default_interface();
	char text[INET6_ADDRSTRLEN];
	int best = 0;
	for (const struct ifaddrs *it = interfaces; it; it = it->ifa_next) {
		struct in6_addr address;
		int rank = read_interface(it, &address) ? rank_of(it, &address, way_out) : 0;
		if (rank <= best)
			continue;
		best = rank;
		if (IN6_IS_ADDR_V4MAPPED(&address))
			inet_ntop(AF_INET, &address.s6_addr32[3], text, sizeof text);
		else
			inet_ntop(AF_INET6, &address, text, sizeof text);
	}
	free(way_out);
	freeifaddrs(interfaces);
	return best ? xstrdup(text) : NULL;
}
