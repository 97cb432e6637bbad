package k8s

import (
	"slices"

	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// keepFinalizer is one that no controller removes, so a claim that is deleted keeps its volume.
const keepFinalizer = manager + "/keep-data"

const fluxPrune = "kustomize.toolkit.fluxcd.io/prune"

// protect keeps an object whose deletion loses data from the tools that prune.
func (e *emitter) protect(metadata *y.Map, kind string) *y.Map {
	if e.allowDataLoss {
		return metadata
	}
	metadata.Add("annotations", y.Pair("argocd.argoproj.io/sync-options", y.String("Prune=false,Delete=false")).
		Add(fluxPrune, y.String("disabled")))
	// A finalizer would not keep a Namespace from being emptied.
	if kind == claimKind || kind == dataVolumeKind {
		metadata.Add("finalizers", y.Flow(y.Strings(keepFinalizer)))
	}
	return metadata
}

// prepareVolumes takes folders. A new file system belongs to root and has a
// lost+found, which databases refuse. A subPath would hide the data of claims
// in use, and an fsGroup would change the modes of their files.
//
// It is part of the Pod template, so a change to it rolls every Pod with a volume.
const prepareVolumes = `for folder do
  rmdir "$folder/lost+found" 2>/dev/null
  ls -A "$folder" | grep -q '' || chmod a+rwx "$folder"
done
exit 0
`

// planPreparation adds the init container that makes each new volume an empty
// folder that any user can write.
func planPreparation(w *workload, p *pod) {
	c := &container{name: "tosca--volumes", image: waitImage, command: []string{"sh", "-c", prepareVolumes, "prepare"}}
	if w.runsBaseImage() {
		c.image = p.containers[0].image
	}
	for _, v := range p.volumes {
		if !v.raw {
			folder := "/volumes/" + v.name
			c.mounts, c.command = append(c.mounts, mount{volume: v.name, path: folder}), append(c.command, folder)
		}
	}
	if len(c.mounts) > 0 {
		p.inits = append(p.inits, c)
	}
}

// unmountedDataFolder reports whether a node has data that is not known to be on
// a volume, and its folder if that is known.
func unmountedDataFolder(node *ir.Node) (folder string, found bool) {
	folders, holds := node.Data()
	mounts := node.Mounts()
	if i := slices.IndexFunc(folders, func(folder string) bool { return ir.MountOf(mounts, folder) == nil && !isOnStatedVolume(node, folder) }); i >= 0 {
		return folders[i], true
	}
	return "", holds && folders == nil
}

// reportVolatileData reports each database that a restart would empty.
func (e *emitter) reportVolatileData(w *workload) {
	for _, node := range w.nodes {
		folder, found := unmountedDataFolder(node)
		// The front end reports a volume that only needs to move.
		if !found || node.DataContainer().MisplacedMount(folder) != nil {
			continue
		}
		// One report covers a database system and its databases.
		if node.Host != nil && node.Container() == nil {
			if hosts, reported := unmountedDataFolder(node.Host); reported && hosts == folder {
				continue
			}
		}
		where, remedy := whereToMount(node, folder)
		e.diags.Lossf(node.Pos, codes.VolatileData, "the data of %q %s, and a Pod loses its own files at each restart", node.Name, where).
			WithRemedy("%s If the data may be lost, write `metadata: {data_path: none}`.", remedy)
	}
}

// whereToMount puts in words where a node's data is, and where its volume belongs.
func whereToMount(node *ir.Node, folder string) (where, remedy string) {
	if folder == "" {
		return "is not known to be on a volume", "Attach a volume where it writes, and name that folder as `data_path` in its metadata."
	}
	where, place := "is in "+folder+", on no volume", folder
	if c := node.DataContainer(); c != nil && c.ImageVolume != "" && ir.IsWithin(folder, c.ImageVolume) {
		place = c.ImageVolume
		if slices.ContainsFunc(node.Mounts(), func(a *ir.Attachment) bool { return a.Folder() != "" && ir.IsWithin(folder, a.Folder()) }) {
			where = "is in " + folder + ", where its image hides a volume that is mounted above"
		}
	}
	return where, "Attach a volume at " + place + ". If the database is running, dump it first."
}
