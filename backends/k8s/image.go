package k8s

import (
	"cmp"
	"strings"

	"github.com/tosca-translate/tosca-translate/backends/internal/sizing"
	"github.com/tosca-translate/tosca-translate/internal/ground/lazy"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/ir"
)

const (
	// defaultImage serves a server that asks for nothing in particular.
	defaultImage = "ubuntu:24.04"
	// waitImage runs the scripts that wait for endpoints.
	waitImage = "busybox:1.37"
)

// baseImage picks the image that stands for a server's operating system.
func (e *emitter) baseImage(w *workload, s *scope) string {
	server := w.server
	if image := e.site.ServerImages[w.id.Node]; image.IsSet() {
		return image.Value
	}
	kind, distribution, version := e.system(server, s)
	image, exact := e.siteImage(distribution, version), true
	if image == "" {
		image, exact = stockImage(distribution, version)
	}
	image = cmp.Or(image, defaultImage)

	const remedy = "Name a container image for it under `k8s.server_images` in the site file." + useVMs
	hasDiskImage := isGiven(server.Image) || server.BootVolume != nil
	switch {
	case kind != "" && kind != "linux" && kind != distribution && (!exact || distribution == ""):
		e.diags.Lossf(w.pos, codes.BaseImage, "%q needs the operating system %q, and a Pod runs Linux (%s)", w.id.Node, kind, image).WithRemedy(remedy)
	case hasDiskImage && distribution == "":
		e.diags.Lossf(w.pos, codes.BaseImage, "%q boots from a disk image, which a Pod cannot; nothing of it is in %s", w.id.Node, image).WithRemedy(remedy)
	case hasDiskImage:
		e.diags.Lossf(w.pos, codes.BaseImage, "%q runs on %s instead of its disk image", w.id.Node, image).WithRemedy(remedy)
	case !exact:
		e.diags.Lossf(w.pos, codes.BaseImage, "no image is known for %q, so %q runs on %s", strings.TrimSpace(distribution+" "+version), w.id.Node, image).
			WithRemedy("Add one under `k8s.images` in the site file.")
	}
	return image
}

func (e *emitter) system(server *ir.Server, s *scope) (kind, distribution, version string) {
	kind = strings.ToLower(e.text(server.OS.Type, s, "the type of operating system"))
	distribution = strings.ToLower(e.text(server.OS.Distribution, s, "the distribution"))
	return kind, distribution, e.text(server.OS.Version, s, "the version of the distribution")
}

// siteImage returns the site's first image that fits, or "".
func (e *emitter) siteImage(distribution, version string) string {
	if len(e.site.Images) == 0 {
		return ""
	}
	need := ir.OS{Distribution: &ir.String{Value: distribution}, Version: &ir.String{Value: version}}
	// Where none fits there is a stock image, so that is no error here.
	if image, _ := sizing.Image(&ir.Server{OS: need}, e.site.Images); image != nil {
		return image.Name
	}
	return ""
}

var versionNumbers = lazy.Regexp(`^(\d+)(?:\.(\d+))?`)

// stockImage returns the distribution's own image. Where there is none, exact
// is false and the image is a close relative, or "".
func stockImage(distribution, version string) (image string, exact bool) {
	var major, minor string
	if match := versionNumbers().FindStringSubmatch(version); match != nil {
		major, minor = match[1], match[2]
	}
	understood := version == "" || major != ""
	switch distribution {
	case "", "linux":
		return defaultImage, true
	case "ubuntu":
		if minor != "10" {
			minor = "04"
		}
		return "ubuntu:" + cmp.Or(major, "24") + "." + minor, understood
	case "debian":
		return "debian:" + cmp.Or(major, "12"), understood
	case "fedora":
		if isOlder(major, "20") {
			return "fedora:20", false
		}
		return "fedora:" + cmp.Or(major, "latest"), understood
	case "alpine":
		return "alpine:" + strings.TrimSuffix(cmp.Or(major, "3")+"."+minor, "."), understood
	case "rhel", "redhat", "red hat":
		if isOlder(major, "8") {
			return "centos:" + major, false
		}
		return "redhat/ubi" + cmp.Or(major, "9"), understood
	case "centos":
		if isOlder(major, "9") {
			return "centos:" + major, true
		}
		return "almalinux:" + cmp.Or(major, "9"), false
	case "rocky", "rockylinux":
		return "rockylinux/rockylinux:" + cmp.Or(major, "9"), understood
	case "alma", "almalinux":
		return "almalinux:" + cmp.Or(major, "9"), understood
	case "amazon", "amazonlinux":
		return "amazonlinux:" + cmp.Or(major, "2023"), understood
	case "cirros":
		return waitImage, false
	}
	return "", false
}

// isOlder compares two numbers in decimal. An absent one is not older.
func isOlder(major, than string) bool {
	return major != "" && cmp.Or(cmp.Compare(len(major), len(than)), cmp.Compare(major, than)) < 0
}

// architecture returns the value of the kubernetes.io/arch label that a server needs, or "".
func (e *emitter) architecture(server *ir.Server, s *scope) string {
	switch name := sizing.Architecture(e.text(server.OS.Architecture, s, "the architecture")); name {
	case "x86_64", "x86", "x86_32", "i386", "i686":
		return "amd64"
	case "aarch64":
		return "arm64"
	case "", "ppc64le", "s390x":
		return name
	default:
		e.diags.Lossf(server.OS.Architecture.From().Pos.Or(server.Pos), codes.UnsupportedImage, "Kubernetes does not know the architecture %q, so %q may run on any", name, server.ID.Node).
			WithRemedy("Use x86_64, aarch64, ppc64le or s390x.")
		return ""
	}
}
