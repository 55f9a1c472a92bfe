package model_test

import (
	"context"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/testing/model"
)

var _ = DescribeTable("A word for a dialog", func(prompt string, results int, want ...string) {
	const tools = `[{"name":"Bash","input_schema":` + shellSchema + `},{"name":"ExitPlanMode"},
		{"name":"Write","input_schema":{"properties":{"file_path":{},"content":{}}}},{"name":"AskUserQuestion","input_schema":{"properties":{"questions":{}}}}]`
	server, err := model.Start(model.Options{})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(server.Close)
	history := strings.Repeat(`,{"role":"assistant","content":"So."},{"role":"user","content":[{"type":"tool_result","content":"Done."}]}`, results)
	body := fmt.Sprintf(`{"system":"Plan in /h/plans/a-b.md","tools":%s,"messages":[{"role":"user","content":%q}%s]}`, tools, prompt, history)
	var out strings.Builder
	Expect(post(context.Background(), server.URL+"/v1/messages", body, &out)).Error().NotTo(HaveOccurred())
	for _, text := range want {
		Expect(out.String()).To(ContainSubstring(text))
	}
},
	Entry("asks two questions", "MOCK:multi", 0, "Which database?", "Which auth?"),
	Entry("offers several choices", "MOCK:msel", 0, `"multiSelect":true`, "Billing"),
	Entry("runs a long command", "MOCK:command:120", 0, `touch approved.txt\necho step 1 `, "step 120 "),
	Entry("writes a long file", "MOCK:write:200 {{/w/a.py}}", 0, `"file_path":"/w/a.py"`, "line_200 = 200"),
	Entry("writes a plan", "MOCK:plan:60", 0, `"file_path":"/h/plans/a-b.md"`, "PLANSTEP 60 "),
	Entry("then proposes it", "MOCK:plan:60", 1, `"name":"ExitPlanMode"`),
	Entry("and then ends", "MOCK:plan:60 ID:p", 2, "The task p is done."),
	Entry("meets a usage limit", "MOCK:limit", 0, "rate_limit_error", "resets_at"),
)
