package k8s

import (
	"cmp"
	"math"
	"strconv"

	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// size is what a container needs, and the most that it may use. CPUs are in
// thousandths, and 0 means that the source does not say.
type size struct {
	cpus, memory, disk, maxCPUs, maxMemory, gpus int64
	// gpuResource is the cluster's name for the GPUs.
	gpuResource string
}

const milli = 1000

func (e *emitter) milliCPUs(x ir.Expr, s *scope) int64 {
	text := e.text(x, s, "the number of CPUs")
	count, err := strconv.ParseFloat(cmp.Or(text, "0"), 64)
	if err != nil || !(count >= 0 && count <= math.MaxInt32) {
		e.diags.Errorf(x.From().Pos.Or(e.template.Pos), codes.ManifestValue, "the number of CPUs is %s", text).WithRemedy("Give a number such as 2 or 0.25.")
		return 0
	}
	// The first rounding keeps 0.1, which is a little more in binary, from becoming 101m.
	return int64(math.Ceil(math.Round(count*milli*milli) / milli))
}

func (e *emitter) containerSize(c *ir.Container, s *scope) size {
	z := e.size(c.CPUs, c.Memory, nil, s)
	most := e.size(c.MaxCPUs, c.MaxMemory, nil, s)
	z.maxCPUs, z.maxMemory = most.cpus, most.memory
	return z
}

func (e *emitter) size(cpus, memory, disk ir.Expr, s *scope) size {
	var z size
	z.cpus = e.milliCPUs(cpus, s)
	z.memory, _ = e.integerIn(s, memory, "the size of the memory", 0, math.MaxInt64)
	z.disk, _ = e.integerIn(s, disk, "the size of the disk", 0, math.MaxInt64)
	return z
}

// sizeAsServer gives the server's size to the container that stands for it, or
// else shares it among the containers that have no size of their own.
func (e *emitter) sizeAsServer(w *workload, p *pod, s *scope) {
	whole := e.size(w.server.CPUs, w.server.Memory, w.server.Disk, s)
	if w.runsBaseImage() {
		p.containers[0].size = whole
		return
	}
	p.containers[0].size.disk = whole.disk
	share := func(total int64) int64 { return (total-1)/int64(len(p.containers)) + 1 }
	for _, c := range p.containers {
		if c.size.cpus+c.size.maxCPUs == 0 && whole.cpus > 0 {
			c.size.cpus = share(whole.cpus)
		}
		if c.size.memory+c.size.maxMemory == 0 && whole.memory > 0 {
			c.size.memory = share(whole.memory)
		}
	}
}

// resources returns a container's field, which all of that size share.
func (e *emitter) resources(z size) *y.Map {
	if e.sizes[z] == nil {
		e.sizes[z] = z.resources()
	}
	return e.sizes[z]
}

func (z size) resources() *y.Map {
	requests, limits := amounts(z.cpus, z.memory), amounts(cmp.Or(z.maxCPUs, z.cpus), cmp.Or(z.maxMemory, z.memory))
	if z.gpus > 0 {
		limits.Add(z.gpuResource, y.String(strconv.FormatInt(z.gpus, 10)))
	}
	// A full disk fails a write on a server; a limit here would evict the Pod.
	if z.disk > 0 {
		requests.Add("ephemeral-storage", quantity(z.disk))
	}
	return y.NewMap().AddNonEmpty("requests", requests).AddNonEmpty("limits", limits)
}

func amounts(cpus, memory int64) *y.Map {
	m := y.NewMap()
	if cpus%milli != 0 {
		m.Add("cpu", y.String(strconv.FormatInt(cpus, 10)+"m"))
	} else if cpus > 0 {
		m.Add("cpu", y.String(strconv.FormatInt(cpus/milli, 10)))
	}
	if memory > 0 {
		m.Add("memory", quantity(memory))
	}
	return m
}

// quantity writes bytes in the largest unit that divides them.
func quantity(bytes int64) y.String {
	for _, unit := range []struct {
		suffix string
		bytes  int64
	}{{"Ti", 1 << 40}, {"T", 1e12}, {"Gi", 1 << 30}, {"G", 1e9}, {"Mi", 1 << 20}, {"M", 1e6}, {"Ki", 1 << 10}, {"k", 1e3}} {
		if bytes%unit.bytes == 0 {
			return y.String(strconv.FormatInt(bytes/unit.bytes, 10) + unit.suffix)
		}
	}
	return y.String(strconv.FormatInt(bytes, 10))
}
