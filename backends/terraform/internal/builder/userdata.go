package builder

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"

	tf "github.com/tosca-translate/tosca-translate/backends/terraform/internal/module"
	"github.com/tosca-translate/tosca-translate/internal/boot"
	"github.com/tosca-translate/tosca-translate/internal/ground/collect"
	"github.com/tosca-translate/tosca-translate/internal/model/codes"
	"github.com/tosca-translate/tosca-translate/internal/model/query"
	"github.com/tosca-translate/tosca-translate/ir"
)

// UserData is what cloud-init gets.
type UserData struct {
	// Value is nil for a server that has none. If Compressed, it is gzip in base64.
	Value      tf.Expr
	Compressed bool
	// Digest stands for the source's part of Value, without our runtime. It is
	// nil if Value has no other part.
	Digest tf.Expr
}

// Delivery says how a cloud takes user data.
type Delivery struct {
	// Limit is the most bytes that the cloud takes, before any base64.
	Limit int
	// Prepare, if set, returns a command to run before the boot script, or nil.
	// It is called once the plan's values are translated.
	Prepare func(values []boot.Value) []string
}

// UserData returns the user data of a server, for an object in the group from.
func (b *Builder) UserData(from *ir.Group, s *ir.Server, delivery Delivery) UserData {
	b.booting = s
	defer func() { b.booting = nil }()
	plan := b.plans[s]
	if plan == nil && s.UserData == nil {
		return UserData{}
	}
	config := boot.CloudConfig{UserData: s.UserData}
	if plan != nil {
		config = plan.CloudConfig()
	}
	// Values that are still open may turn out longer than the estimate.
	compress := b.estimate(config) > delivery.Limit*9/10
	if compress && !b.fitsCompressed(s, config, delivery.Limit) {
		return UserData{}
	}
	data := UserData{Compressed: compress}
	if plan == nil {
		data.Value = b.ownUserData(from, s)
	} else {
		data.Value, data.Digest = b.document(from, plan, config, delivery)
	}
	if compress {
		data.Value = tf.Call("base64gzip", data.Value)
	}
	return data
}

// CanPrepare reports whether the value at hand goes to a file of the boot
// script of s, so that [Delivery.Prepare] can still change it.
func (b *Builder) CanPrepare(s *ir.Server) bool { return b.Booting(s) && b.inValueFile }

func (b *Builder) ownUserData(from *ir.Group, s *ir.Server) tf.Expr {
	return b.markSensitive(s.UserData, b.Text(from, s.UserData))
}

// markSensitive keeps a secret out of plans. Terraform knows only those in variables.
func (b *Builder) markSensitive(e ir.Expr, value tf.Expr) tf.Expr {
	if ir.IsSecret(e) && !b.readsSecret(value) {
		return tf.Call("sensitive", value)
	}
	return value
}

// document returns the cloud-config in JSON, which is also YAML, and its
// digest. To compute the digest another way is to replace every server.
func (b *Builder) document(from *ir.Group, plan *boot.Plan, config boot.CloudConfig, delivery Delivery) (text, digest tf.Expr) {
	files, asked := b.writeFiles(from, plan, config)
	var commands tf.Tuple
	if delivery.Prepare != nil {
		if command := delivery.Prepare(plan.Values); command != nil {
			commands = append(commands, Texts(command))
		}
	}
	fields := tf.Object{{Key: "write_files", Value: files}, {Key: "runcmd", Value: append(commands, Texts(config.RunCmd))}}
	if config.UserData != nil {
		fields = append(fields, tf.Field{Key: "merge_how", Value: tf.Text(boot.MergeHow)})
	}
	text = tf.Concat(tf.Text("#cloud-config\n"), tf.Call("jsonencode", fields))
	if config.UserData != nil {
		own := b.ownUserData(from, plan.Server)
		parts := tf.Tuple{tf.Object{{Key: "content", Value: own}}, tf.Object{{Key: "content", Value: text}}}
		text, asked = tf.Concat(tf.Text("#cloud-config-archive\n"), tf.Call("jsonencode", parts)), append(asked, own)
	}
	return text, tf.Call("sha256", tf.Call("jsonencode", asked))
}

// Texts returns a list of literal strings.
func Texts(texts []string) tf.Tuple {
	return tf.Tuple(collect.Map(texts, func(text string) tf.Expr { return tf.Text(text) }))
}

// writeFiles puts the entries in a local, where a reviewer can read them. Only
// those that differ between instances cannot be there. It also returns what the
// source asks: the plan's digest, and the contents of the values' files.
func (b *Builder) writeFiles(from *ir.Group, plan *boot.Plan, config boot.CloudConfig) (files tf.Expr, asked tf.Tuple) {
	asked = append(make(tf.Tuple, 0, 1+len(plan.Values)), tf.Text(plan.Digest))
	var own tf.Tuple
	shared := make(tf.Tuple, 0, len(config.WriteFiles))
	for _, file := range config.WriteFiles {
		b.readsIndex = false
		var entry tf.Expr
		switch {
		case file.Value != nil:
			value := b.valueFile(from, file)
			entry, asked = value.entry, append(asked, value.content)
		case file.Source != nil:
			entry = b.artifactEntry(file)
		default:
			entry = fileEntry(file, b.script(file.Content))
		}
		if b.readsIndex {
			own = append(own, entry)
		} else {
			shared = append(shared, entry)
		}
	}
	local := b.Add(&tf.Block{Kind: tf.Local, Name: objectStyle().Resource(plan.Server.ID, "files"), Value: shared})
	if own == nil {
		return local, asked
	}
	return tf.Call("concat", local, own), asked
}

func fileEntry(file *boot.CloudFile, content tf.Expr) tf.Object {
	entry := append(make(tf.Object, 0, 4),
		tf.Field{Key: "path", Value: tf.Text(file.Path)}, tf.Field{Key: "permissions", Value: tf.Text(file.Permissions)})
	if file.Base64 {
		entry = append(entry, tf.Field{Key: "encoding", Value: tf.Text("b64")})
	}
	return append(entry, tf.Field{Key: "content", Value: content})
}

// script reads each part of the runtime from a local, which all servers share.
func (b *Builder) script(text boot.Text) tf.Expr {
	const usualPieces = 32 // A constant keeps them on the stack.
	pieces := append(make([]tf.Expr, 0, usualPieces), tf.Text(text.Head))
	for _, part := range text.Runtime {
		pieces = append(pieces, b.Local("sh_"+part.Name, func() tf.Expr { return tf.Text(part.Code) }))
	}
	return tf.Concat(append(pieces, tf.Text(text.Body))...)
}

func (b *Builder) artifactEntry(file *boot.CloudFile) tf.Expr {
	source, local := file.Source, b.artifacts[file.Path]
	if local == nil {
		b.literal(&ir.String{Origin: ir.Origin{Pos: source.Pos}}, file.Path)
		name := objectStyle().Resource(ir.ID{Role: "file", Qualifier: source.Path})
		local = b.Add(&tf.Block{Kind: tf.Local, Name: name, Value: fileEntry(file, tf.Text(file.Content.Body))})
		b.artifacts[file.Path] = local
	}
	return local
}

// valueFile is the entry of write_files for a value, and the content in it.
type valueFile struct{ entry, content tf.Expr }

// inputFile is all that the file of an input depends on.
type inputFile struct {
	input  *ir.Input
	secret bool
}

func (b *Builder) valueFile(from *ir.Group, file *boot.CloudFile) valueFile {
	var key inputFile
	if ref, ok := file.Value.Expr.(*ir.InputRef); ok {
		key = inputFile{ref.Input, file.Value.Secret}
	}
	made, ok := b.inputFiles[key]
	if !ok {
		own := *file
		made.content, own.Base64 = b.valueContent(from, file.Value)
		made.entry = fileEntry(&own, made.content)
		if key.input != nil {
			b.inputFiles[key] = made
		}
	}
	return made
}

// valueContent sends free text in base64: jsonencode leaves characters as they
// are that cloud-init's YAML reader refuses or folds.
func (b *Builder) valueContent(from *ir.Group, v *boot.Value) (content tf.Expr, encoded bool) {
	e := v.Expr
	if text, ok := ir.Text(e); ok {
		return b.markSensitive(e, tf.Text(base64.StdEncoding.EncodeToString([]byte(text)))), true
	}
	b.inValueFile = true
	value := b.operand(from, e)
	b.inValueFile = false
	if v.JSON && !value.kind.IsCollection() {
		value.kind = ir.KindList
	}
	content = asString(value)
	if encoded = isFreeText(e, value); encoded {
		content = tf.Call("base64encode", content)
	}
	return b.markSensitive(e, content), encoded
}

func isFreeText(e ir.Expr, value operand) bool {
	if a, ok := e.(*ir.Attribute); ok {
		return a.Name != ir.AttrID && a.Name != ir.AttrAddress && a.Name != ir.AttrMAC
	}
	return value.kind != ir.KindInt && value.kind != ir.KindFloat && value.kind != ir.KindBool
}

// estimate returns about the size of the document. A value that is still open counts as a short one.
func (b *Builder) estimate(config boot.CloudConfig) int {
	const frame, entryFrame, openValue = 200, 64, 64
	size, meter := frame, b.encodedOnce
	if config.UserData != nil {
		meter = b.encodedTwice
	}
	for _, file := range config.WriteFiles {
		size += entryFrame + len(file.Path) + meter.Size(file.Content) + base64.StdEncoding.EncodedLen(len(knownValue(file)))
		if file.Value != nil {
			size += openValue
		}
	}
	return size + b.encodedOnce.Size(boot.Text{Body: query.Known(config.UserData)})
}

// escapeCosts holds the bytes that jsonencode adds for each byte of a text.
type escapeCosts [256]uint8

// newEscapeCosts counts six bytes for each of <, > and &. Within an archive, each escape is escaped once more.
func newEscapeCosts(inArchive bool) *escapeCosts {
	var again uint8
	if inArchive {
		again = 1
	}
	var costs escapeCosts
	for c := range costs {
		switch {
		case c == '"', c == '\\':
			costs[c] = 1 + 2*again
		case c == '\n', c == '\t', c == '\r':
			costs[c] = 1 + again
		case c == '<', c == '>', c == '&', c < ' ':
			costs[c] = 5 + again
		}
	}
	return &costs
}

// size is the length of text after jsonencode.
func (costs *escapeCosts) size(text string) int {
	size := len(text)
	for i := range len(text) {
		size += int(costs[text[i]])
	}
	return size
}

// knownValue returns the text that a value has with the inputs of today.
func knownValue(file *boot.CloudFile) string {
	if file.Value == nil {
		return ""
	}
	bound, _, _ := ir.Bind(file.Value.Expr)
	text, _ := ir.Text(bound)
	return text
}

// fitsCompressed compresses what is known of the document, and reports loss if that is too much.
func (b *Builder) fitsCompressed(s *ir.Server, config boot.CloudConfig, limit int) bool {
	const perEntry = 40
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = w.Write([]byte(query.Known(config.UserData)))
	for _, file := range config.WriteFiles {
		_, _ = w.Write([]byte(file.Path + file.Content.String() + base64.StdEncoding.EncodeToString([]byte(knownValue(file)))))
	}
	_ = w.Close()
	size := packed.Len() + packed.Len()/20 + perEntry*len(config.WriteFiles)
	if size <= limit {
		return true
	}
	largest := "the server's own user data"
	if plan := b.plans[s]; plan != nil {
		largest = plan.Largest()
	}
	b.Diags.Lossf(s.Pos, codes.TerraformUserData, "the user data of %q is about %d bytes when compressed, and the cloud takes %d; the largest parts are %s",
		s.ID, size, limit, largest).WithRemedy("Let a script download the large files, or build them into the image.")
	return false
}
