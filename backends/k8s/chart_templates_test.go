package k8s

import (
	"strings"
	"testing"

	y "github.com/tosca-translate/tosca-translate/internal/model/yamlout"
	"github.com/tosca-translate/tosca-translate/ir"
)

// chartOf returns the one file of a chart with these objects, without its head.
func chartOf(b *builder, write func(*emitter)) string {
	e := &emitter{template: &b.Template, application: "app", chart: newChart()}
	templates := e.newTemplates()
	e.out = diverted(templates.add)
	write(e)
	return strings.TrimPrefix(string(templates.finish()[0].Data), templates.head)
}

func named(kind, name string) object { return object{ir.ID{Node: "web"}, "v1", kind, name, "web"} }

func TestChartScopesAReferenceToALaterObject(t *testing.T) {
	got := chartOf(newBuilder(), func(e *emitter) {
		e.write(named("First", "a"), y.Pair("secretName", y.String("late")).Add("claimName", y.String("foreign")))
		e.write(named("Secret", "late"), y.NewMap())
	})
	first, _, _ := strings.Cut(got, "---\n")
	for _, want := range []string{"kind: First\n", `secretName: {{ include "tosca.name" (list $ "late") | quote }}`, "claimName: foreign\n", chartLabel, instanceLabel} {
		if strings.Count(first, want) != 1 {
			t.Errorf("want %q once in:\n%s", want, first)
		}
	}
}

func TestChartRefersToTheLastObjectOfAName(t *testing.T) {
	b := newBuilder()
	add(b, "mapped", nil, &ir.Native{})
	got := chartOf(b, func(e *emitter) {
		e.write(named("Secret", "key"), y.NewMap())
		e.write(named("Reader", "a"), y.Pair("secretName", y.String("key")))
		e.out.add(named("Secret", "key"), y.Pair("metadata", y.Pair("name", y.String("key"))))
	})
	if !strings.Contains(got, "secretName: key\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestChartWritesASharedPartAlikeEachTime(t *testing.T) {
	got := chartOf(newBuilder(), func(e *emitter) {
		e.write(named("Secret", "key"), y.NewMap())
		shared := y.Pair("labels", e.labels("web").Add(positionLabel, y.String("0"))).
			Add("secretName", y.String("key")).Add("texts", y.Strings("{{ x }}", removedByHelm, e.scoped("web")))
		e.write(named("Reader", "a"), y.Pair("spec", shared))
		e.write(named("Reader", "a"), y.Pair("spec", shared))
	})
	if documents := strings.Split(got, "---\n"); documents[1] != documents[2] {
		t.Errorf("got:\n%s", got)
	}
}

func TestChartTakesNoLabelForAReference(t *testing.T) {
	for _, key := range []string{"annotations", "labels", "matchLabels", "selector", "nodeSelector"} {
		got := chartOf(newBuilder(), func(e *emitter) {
			e.write(named("Service", "web"), y.NewMap())
			e.write(named("Reader", "a"), y.Pair("spec", y.Pair(key, y.Pair("service.name", y.String("web")).Add("subdomain", y.String("web")))))
		})
		if !strings.Contains(got, "service.name: web\n") || !strings.Contains(got, "subdomain: web\n") {
			t.Errorf("got:\n%s", got)
		}
	}
}
