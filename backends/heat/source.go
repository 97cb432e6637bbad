package heat

import (
	"strings"

	"github.com/tosca-translate/tosca-translate/backends"
	"github.com/tosca-translate/tosca-translate/backends/internal/mapped"
	"github.com/tosca-translate/tosca-translate/backends/internal/neutron"
	"github.com/tosca-translate/tosca-translate/backends/internal/secgroup"
	"github.com/tosca-translate/tosca-translate/diag"
	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/naming"
	"github.com/tosca-translate/tosca-translate/internal/model/site"
	"github.com/tosca-translate/tosca-translate/ir"
)

// source is the template and all that follows from it whatever the layout.
type source struct {
	*ir.Template
	backend        Backend
	singleDocument bool
	allowDataLoss  bool
	cloud          site.OpenStack

	// groups are those that have something to multiply, parents first.
	groups    []*ir.Group
	subgroups map[*ir.Group][]*ir.Group
	// canWriteOut says that the instances of all groups can be written out.
	canWriteOut bool

	plans map[*ir.Server]*boot.Plan
	tasks []*boot.Task
	// taskOf has the task that runs an operation, and tasksOn a server's tasks.
	taskOf  map[*ir.Operation]*boot.Task
	tasksOn map[*ir.Server][]*boot.Task
	// doubleQuoted measures boot scripts as Heat writes them.
	doubleQuoted boot.Meter
	artifacts    map[*ir.File]artifact

	networks   *neutron.Layout
	bootedFrom map[*ir.Volume]*ir.Server
	// takenBy has the server of each port and boot volume.
	takenBy   map[ir.ID]*ir.Server
	attached  map[*ir.Volume][]*ir.Attachment
	firewalls *secgroup.Layout
	cancelled func(*diag.List) bool
	// firstServer is the first server in a group or in one nested in it.
	firstServer map[*ir.Group]*ir.Server
	// owners are the names with which the names of resources begin, each with
	// whether a resource has just that name.
	owners map[string]bool
}

func (b Backend) read(t *ir.Template, options backends.Options) (*source, diag.List) {
	settings, diags := site.Read(options.Context, options.Site)
	src := &source{
		Template: t, backend: b, cancelled: options.Cancelled, singleDocument: options.SingleDocument, allowDataLoss: options.AllowDataLoss, cloud: settings.OpenStack,
		bootedFrom: map[*ir.Volume]*ir.Server{}, takenBy: map[ir.ID]*ir.Server{}, attached: map[*ir.Volume][]*ir.Attachment{},
		firstServer: map[*ir.Group]*ir.Server{}, doubleQuoted: boot.NewMeter(doubleQuotedSize), artifacts: map[*ir.File]artifact{},
		subgroups: map[*ir.Group][]*ir.Group{}, owners: make(map[string]bool, len(t.Nodes)),
	}
	networks, problems := neutron.Survey(t, src.cloud)
	src.networks, diags = networks, append(diags, problems...)
	layout, quota := secgroup.Plan(t, secgroup.Options{Site: settings, Listed: true})
	src.firewalls, diags = layout, append(diags, quota...)
	diags = append(diags, mapped.Check(t, false)...)
	occupied := map[*ir.Group]bool{}
	for _, r := range t.Resources {
		src.index(r)
		for g := r.Info().Group; g != nil && !occupied[g]; g = g.Parent {
			occupied[g] = true
		}
	}
	for _, group := range t.Groups {
		src.own(group.ID, true)
		if occupied[group] {
			src.groups = append(src.groups, group)
			src.subgroups[group.Parent] = append(src.subgroups[group.Parent], group)
		}
	}
	src.canWriteOut = len(src.groups) > 0 && unrollable(t, src.groups)
	return src, append(diags, src.readSoftware()...)
}

func (src *source) readSoftware() (diags diag.List) {
	switch src.backend.Software {
	case CloudInit, "":
		src.plans, diags = boot.Plans(src.Template, boot.Options{Routes: src.networks.Routes})
	case Deployment:
		src.tasks, diags = boot.Tasks(src.Template, src.networks.Routes)
		src.taskOf, src.tasksOn = map[*ir.Operation]*boot.Task{}, map[*ir.Server][]*boot.Task{}
		for _, task := range src.tasks {
			src.taskOf[task.Operation] = task
			src.tasksOn[task.Server] = append(src.tasksOn[task.Server], task)
			src.own(task.ID, true)
		}
	default:
		diags.Errorf(diag.Pos{}, codes.Unsupported, "there is no software mode %q", src.backend.Software).
			WithRemedy("Use %q or %q.", CloudInit, Deployment)
	}
	return diags
}

func (src *source) index(r ir.Resource) {
	src.own(r.Info().ID, isCreated(r))
	switch r := r.(type) {
	case *ir.Attachment:
		if isCreated(r) {
			src.attached[r.Volume] = append(src.attached[r.Volume], r)
		}
	case *ir.Server:
		if r.BootVolume != nil {
			src.bootedFrom[r.BootVolume], src.takenBy[r.BootVolume.ID] = r, r
		}
		for _, port := range r.Ports {
			src.takenBy[port.ID] = r
		}
		for g := r.Group; g != nil && src.firstServer[g] == nil; g = g.Parent {
			src.firstServer[g] = r
		}
	}
}

func (src *source) own(id ir.ID, created bool) {
	name := nameOf(ir.ID{Node: id.Node})
	src.owners[name] = src.owners[name] || created && id.Role == "" && id.Qualifier == ""
}

// clashes reports whether a resource has, or might have, the name.
func (src *source) clashes(name string) bool {
	owner, _, isDerived := strings.Cut(name, "__")
	isResource, isOwner := src.owners[owner]
	return isResource || isOwner && isDerived
}

// nameOf names the Heat resource that is made for id, or with suffixes one more.
func nameOf(id ir.ID, suffixes ...string) string {
	return naming.Style{Hyphens: true, MaxLength: maxNameLength}.Resource(id, suffixes...)
}

// isCreated reports whether a Heat resource stands for r.
func isCreated(r ir.Resource) bool {
	switch r := r.(type) {
	case *ir.Software, *ir.Container, *ir.FirewallRule:
		return false
	case *ir.LoadBalancer:
		return r.Network != nil
	case *ir.Attachment:
		return r.Server != nil
	case *ir.PublicAddress:
		return r.Existing == nil && !neutron.IsPortAddress(r)
	default:
		return existing(r) == nil
	}
}
