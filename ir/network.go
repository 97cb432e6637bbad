package ir

// Network is a layer-2 network.
type Network struct {
	Meta
	// Existing is the name, or if ExistingByID the id, of a network that is
	// used, not created. A name that has no value yet may turn out to be an id.
	Existing     Expr
	ExistingByID bool
	Name         Expr
	// Subnets of a new network has at least one entry. They depend on the network.
	Subnets []*Subnet
	// SegmentType, SegmentID and PhysicalNetwork describe a provider network,
	// which on most clouds only an administrator may create.
	SegmentType, SegmentID, PhysicalNetwork Expr
}

// Subnet is a range of addresses on a network.
type Subnet struct {
	Meta
	Network *Network
	// Existing is the id of a subnet that is used, not created. CIDR is set otherwise.
	Existing Expr
	Name     Expr
	CIDR     Expr
	IPv6     bool
	Gateway  Expr
	// Pools limit the addresses that the cloud hands out.
	Pools []AddressRange
	// DHCP is a boolean; nil means on.
	DHCP Expr
	// Nameservers is a list.
	Nameservers Expr
}

// AddressRange is the addresses from Start to End, inclusive.
type AddressRange struct {
	Start, End Expr
}

// Router joins subnets to each other and to the outside. Servers and public
// addresses on those subnets need it to be in place first.
type Router struct {
	Meta
	// Existing and ExistingByID are as in [Network]. Such a router still gains its Subnets.
	Existing     Expr
	ExistingByID bool
	Name         Expr
	// ExternalNetwork names the way out; nil means the site's.
	ExternalNetwork Expr
	// Subnets may be in any scale group. A subnet has at most one router.
	Subnets []*Subnet
}

// Port is a network interface. It exists before its server.
type Port struct {
	Meta
	// Existing and ExistingByID are as in [Network]. Such a port stays as it
	// is: besides its place, it has only a Server.
	Existing     Expr
	ExistingByID bool
	Name         Expr
	Network      *Network
	// Subnet is nil on an existing network whose subnets the template does not know.
	Subnet *Subnet
	// Address is a fixed IP address; MAC a fixed hardware address.
	Address, MAC Expr
	// SharedAddresses are further addresses or ranges that the port may answer
	// for, such as a virtual address that moves between servers.
	SharedAddresses []Expr
	// Server is the server that lists this port, or nil. The port does not depend on it.
	Server    *Server
	Firewalls []*Firewall
	// Unfiltered turns off all filtering on the port, which then has no Firewalls.
	Unfiltered bool
	// NICType is the kind of virtual interface, such as "direct".
	NICType Expr
}

// PublicAddress is an address that the world can reach.
type PublicAddress struct {
	Meta
	// Existing is the address, or if ExistingByID its id, where one that is
	// reserved already is led to Port.
	Existing     Expr
	ExistingByID bool
	// ExternalNetwork names the pool of addresses; nil means the site's.
	ExternalNetwork Expr
	// Port is where traffic goes. Without one the address is only reserved.
	Port *Port
}

// Firewall admits to its ports only what its rules allow, and lets everything
// out. It is in no scale group: all instances of a server share one.
type Firewall struct {
	Meta
	// Existing and ExistingByID are as in [Network]. Such a firewall keeps its
	// own rules, which are not known, and gains Rules.
	Existing     Expr
	ExistingByID bool
	Name         Expr
	// Rules depend on the firewall, so that two firewalls may admit each other.
	Rules []*FirewallRule
}

// FirewallRule admits traffic. It is in no scale group. Exactly one of the
// From fields is set.
type FirewallRule struct {
	Meta
	Firewall  *Firewall
	Transport Transport
	// Port is nil for all ports. PortMax, if set, ends a range.
	Port, PortMax Expr
	// FromCIDR admits a range of addresses, which is IPv6 if IPv6 says so.
	FromCIDR Expr
	IPv6     bool
	// FromFirewall admits the ports that have that firewall.
	FromFirewall *Firewall
	// FromLoadBalancer admits that load balancer's traffic and health checks.
	FromLoadBalancer *LoadBalancer
}

// LoadBalancer spreads connections over members. It is in no scale group.
type LoadBalancer struct {
	Meta
	// Network and Subnet are where it lives: those of its first member's port.
	// Both are nil if its members are containers without a server, and Subnet
	// is nil where the port's is.
	Network *Network
	Subnet  *Subnet
	// Public gives it an address that the world can reach, which then is its AttrAddress.
	Public bool
	// Protocol is "http", "tcp" or "udp".
	Protocol string
	// Port is never nil.
	Port      Expr
	Algorithm Algorithm
	Members   []Member
}

// Algorithm is how a load balancer picks a member.
type Algorithm string

// The algorithms.
const (
	RoundRobin       Algorithm = "round_robin"
	LeastConnections Algorithm = "least_connections"
	SourceAddress    Algorithm = "source_address"
)

// Member is an endpoint behind a load balancer, with all of its instances.
type Member struct {
	Endpoint *Endpoint
	// Server runs the endpoint, and is reached on its first port. It may be in
	// any group, and is nil for a container without a server.
	Server *Server
	// Port is never nil.
	Port Expr
}
