package boot

import (
	"testing"

	"github.com/tosca-translate/tosca-translate/ir"
)

func TestAValueThatIsSecretAnywhereIsSecret(t *testing.T) {
	plain, secret := loadedValue{Value: Value{Name: "b"}}, loadedValue{Value: Value{Name: "b", Secret: true}}
	got := distinctValues([]loadedValue{plain, secret, {Value: Value{Name: "a"}}, plain})
	if len(got) != 2 || got[0].Name != "a" || got[1] != secret {
		t.Errorf("got %+v", got)
	}
}

func TestAFileThatIsRunAnywhereIsRun(t *testing.T) {
	s := newScript(&ir.Template{}, Options{}, nil)
	s.begin(&ir.Server{})
	run, namesake := &ir.File{Path: "a.sh"}, &ir.File{Path: "a.sh"}
	s.addFile(run, false)
	s.addFile(namesake, false)
	s.addFile(run, true)
	s.addFile(run, false)
	got := distinctFiles(s.files)
	if len(got) != 2 || got[0].File != run || !got[0].run || got[1].run {
		t.Errorf("got %+v", got)
	}
}
