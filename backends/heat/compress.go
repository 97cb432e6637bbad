package heat

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"

	"github.com/tosca-translate/tosca-translate/internal/boot"
)

// fitted compresses the boot script if Nova would otherwise refuse the user data. Any other stays readable.
func (src *source) fitted(plan *boot.Plan) (config boot.CloudConfig, size int, compressed bool) {
	config = plan.CloudConfig()
	if size = src.userDataSize(config); base64.StdEncoding.EncodedLen(size) <= maxUserData {
		return config, size, false
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = w.Write([]byte(plan.Script.String()))
	_ = w.Close()
	script := config.WriteFiles[0]
	script.Content, script.Base64 = boot.Text{Body: base64.StdEncoding.EncodeToString(packed.Bytes())}, false
	return config, src.userDataSize(config), true
}
