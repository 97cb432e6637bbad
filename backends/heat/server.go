package heat

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/backends/internal/neutron"
	"github.com/tosca-translate/tosca-translate/backends/internal/sizing"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/site"
	"github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

func (s *scope) server(server *ir.Server) {
	properties := &yamlout.Map{Entries: make([]yamlout.Entry, 0, 8)}
	properties.Add("name", s.optionalText(server.Name)).Add("flavor", s.flavor(server))
	if server.BootVolume == nil {
		properties.Add("image", s.image(server))
	} else {
		root := yamlout.Pair("volume_id", s.id(server.BootVolume)).Add("boot_index", yamlout.Int(0))
		properties.Add("block_device_mapping_v2", yamlout.List{root})
	}
	networks := yamlout.ListOf(server.Ports, func(port *ir.Port) *yamlout.Map { return yamlout.Pair("port", s.id(port)) })
	properties.
		Add("key_name", s.keyName(server)).
		Add("availability_zone", orSetting(s.optionalText(server.Zone), s.cloud.AvailabilityZone)).
		Add("networks", networks).
		Add("scheduler_hints", s.schedulerHints(server)).
		Add("metadata", s.serverMetadata(server))
	if s.networks.ConfigDrive(server) {
		properties.Add("config_drive", yamlout.Bool(true))
	}
	own, wait := s.optionalText(server.UserData), s.expectSignal(server, properties)
	s.userData(server, properties, own, wait)
	// A rebuild would erase the disk despite any protection, and boot with the original user data.
	if server.BootVolume == nil && (s.plans[server] != nil || len(s.tasksOn[server]) > 0 || server.HoldsData) {
		properties.Add("image_update_policy", yamlout.String("REPLACE"))
	}
	if s.isRenewed(server) {
		s.revise(server, properties, own, wait)
	}
	created := s.create(server, "OS::Nova::Server", properties)
	created.refusals = created.serverRefusals
	for _, port := range server.Ports {
		s.afterRouter(created, port.Subnet)
	}
	s.protectServer(server, created, own)
	s.waitForBoot(server, wait)
}

func orSetting(own yamlout.Value, setting site.Text) yamlout.Value {
	if own == nil && setting.IsSet() {
		return yamlout.String(setting.Value)
	}
	return own
}

func (s *scope) flavor(server *ir.Server) yamlout.Value {
	if server.Flavor != nil {
		return s.requiredText(server.Flavor)
	}
	if len(s.cloud.Flavors) == 0 {
		return s.ask(server.ID, "flavor", stringType, "nova.flavor", "The flavor of "+server.ID.Node+". "+sizing.FlavorNeed(server))
	}
	flavor, diags := sizing.Flavor(server, s.cloud.Flavors)
	if s.diags = append(s.diags, diags...); flavor == nil {
		return nil
	}
	return yamlout.String(flavor.Name)
}

func (s *scope) image(server *ir.Server) yamlout.Value {
	if server.Image != nil {
		return s.requiredText(server.Image)
	}
	if len(s.cloud.Images) == 0 {
		need := "The image of " + server.ID.Node + ". " + sizing.ImageNeed(server)
		if len(s.tasksOn[server]) > 0 {
			need += " It must have Heat's agents, with the script hook."
		}
		return s.ask(server.ID, "image", stringType, "glance.image", need)
	}
	image, diags := sizing.Image(server, s.cloud.Images)
	if s.diags = append(s.diags, diags...); image == nil {
		return nil
	}
	return yamlout.String(image.Name)
}

func (s *scope) keyName(server *ir.Server) yamlout.Value {
	if server.KeyPair != nil {
		return s.id(server.KeyPair)
	}
	return orSetting(s.optionalText(server.KeyName), s.cloud.KeyPair)
}

// serverMetadata has only text, as Nova wants it.
func (s *scope) serverMetadata(server *ir.Server) yamlout.Value {
	metadata := yamlout.NewMap().Add(meteringKey, s.metering())
	isMetered := metadata.Len() > 0
	if server.Metadata != nil {
		for _, entry := range server.Metadata.Entries {
			if isMetered && entry.Name == meteringKey {
				s.diags.Warnf(entry.Value.From().Pos.Or(server.Pos), codes.HeatMeter, "%s of %q is replaced by the name that its alarms look for", meteringKey, server.ID.Node)
				continue
			}
			metadata.Add(entry.Name, s.text(entry.Value))
		}
	}
	if metadata.Len() == 0 {
		return nil
	}
	return dataMap(metadata)
}

func (s *scope) schedulerHints(server *ir.Server) *yamlout.Map {
	if len(server.Placements) == 0 {
		return nil
	}
	kept := server.Placements[max(0, slices.IndexFunc(server.Placements, func(p *ir.Placement) bool { return !p.Soft }))]
	for _, other := range server.Placements {
		report := s.diags.Lossf
		if other.Soft {
			report = s.diags.Warnf
		}
		if other != kept {
			report(other.Pos, codes.OnlyOne, "Nova puts a server in one server group, so %q follows %q and not %q", server.ID.Node, kept.ID.Node, other.ID.Node).
				WithRemedy("Leave the server in one placement policy.")
		}
	}
	return yamlout.Pair("group", s.id(kept))
}

func (s *scope) placement(p *ir.Placement) {
	for _, container := range p.Containers {
		report := s.diags.Lossf
		if p.Soft {
			report = s.diags.Warnf
		}
		if container.Server != nil && !slices.Contains(container.Server.Placements, p) {
			report(p.Pos, codes.UnsupportedPlacement, "%q does not place container %q, which runs where its server does", p.ID.Node, container.ID.Node).
				WithRemedy("Make the server a target of the policy.")
		}
	}
	s.create(p, "OS::Nova::ServerGroup", yamlout.Pair("policies", yamlout.Flow(yamlout.Strings(neutron.GroupPolicy(p)))))
}

func (s *scope) keyPair(k *ir.KeyPair) {
	name := s.distinct(s.present(k.Name))
	if name == nil {
		name = joined(getParam("OS::stack_name"), yamlout.String("-"+s.name(labelOf(k))))
	}
	key := s.requiredText(k.PublicKey)
	if key == nil { // Nova makes no keys since its API version 2.92.
		key = s.ask(k.ID, "public_key", stringType, "", "The public SSH key of the key pair "+k.ID.Node+".")
	}
	s.create(k, "OS::Nova::KeyPair", yamlout.Pair("name", name).Add("public_key", key)).limits = &updateLimits{
		refused: []string{"public_key"},
		reason:  "Heat creates the new key pair before it deletes the old one, and Nova refuses two of one name.",
		instead: "Rename the key pair's node, and change its name if it has one.",
	}
}

func (s *scope) container(c *ir.Container) {
	if c.Server == nil {
		s.diags.Lossf(c.Pos, codes.UnsupportedContainer, "container %q has no server to run on", c.ID.Node).
			WithRemedy("Host it, or its runtime, on a server, or translate with `--to k8s`.")
		return
	}
	s.markInstalled(&c.Meta, c.Server)
}

// markInstalled records that what is installed on a server is part of that server.
func (s *scope) markInstalled(meta *ir.Meta, server *ir.Server) {
	if s.backend.Software != Deployment && server != nil {
		s.objects = append(s.objects, backends.Object{From: meta.ID, Type: "OS::Nova::Server", Name: s.commonScope(server.Group).name(labelOf(server))})
	}
}
