package generated

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheJournalVouchesForWhatIsReplacedButHashesNoSecret(t *testing.T) {
	earlier, password := []byte("earlier"), []byte("hunter2")
	folder := fstest.MapFS{"a.yaml": {Data: earlier}, "values.yaml": {Data: password}}
	plan, err := Prepare(folder, Result{Kind: "heat", Vetted: true, Files: []File{
		{Path: "a.yaml", Data: []byte("later")}, {Path: "values.yaml", Data: password, Secret: true},
	}})
	if err != nil {
		t.Fatal(err)
	}
	journal, record := string(plan.Journal), string(plan.Record)
	if !strings.Contains(journal, hash(earlier)) || strings.Contains(record, hash(earlier)) || strings.Contains(journal+record, hash(password)) {
		t.Errorf("journal:\n%s\nrecord:\n%s", journal, record)
	}
}
