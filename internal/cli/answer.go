package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/cli/answers"
	"github.com/paneward/paneward/internal/cli/connect"
	"github.com/paneward/paneward/internal/cli/display"
)

type answerOptions struct{ option, text, question string }

func (a *app) answerCommand() *cobra.Command {
	var options answerOptions
	command := &cobra.Command{
		Use:   "answer NAME (OPTION | --text TEXT)",
		Short: "Answer an agent's open question",
		Long: "Answer the open question of an assignment or a terminal. OPTION is a label, in any case, or the start of\n" +
			"exactly one. The answer is bound to that one question, and types nothing once it has closed.",
		Example: `  paneward answer review yes
  paneward answer term/reviewer --text "Use the staging database"

  # Only if the question is still the one that you read
  paneward answer review no --question 3f9c2a71`,
		Args:              wantArgs(1, 2),
		ValidArgsFunction: a.completeAnswer,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 2 {
				options.option = args[1]
			}
			if options.option != "" && options.text != "" {
				return usagef("give OPTION or --text, not both")
			}
			if command.Flags().Changed("question") && options.question == "" {
				return usagef("--question is empty")
			}
			return a.answer(command.Context(), args[0], options)
		},
	}
	command.Flags().StringVar(&options.text, "text", "", "Answer in your own words, if the question accepts that")
	command.Flags().StringVar(&options.question, "question", "", "Refuse unless the open question has this id")
	return command
}

func (a *app) answer(ctx context.Context, arg string, options answerOptions) error {
	api, err := a.conn.Open()
	if err != nil {
		return err
	}
	asker, err := a.findAsker(ctx, api, arg)
	if err != nil {
		return err
	}
	answer, err := options.answerTo(answers.Open(asker))
	if err == nil {
		err = answers.Write(ctx, api, asker, answer)
	}
	if err != nil {
		return fmt.Errorf("%s was not answered: %w", arg, withoutNoise(err))
	}
	_, err = fmt.Fprintf(a.Out, "%s answered: %s\n", objectName(asker), display.Line(answer.Option+answer.Text))
	return err
}

// findAsker is find, but a bare name also reaches the question of a terminal that shares it with an Assignment.
func (a *app) findAsker(ctx context.Context, api *connect.Client, arg string) (client.Object, error) {
	asker, err := a.find(ctx, api, arg, assignmentKind)
	if err != nil || answers.Open(asker) != nil {
		return asker, err
	}
	return a.find(ctx, api, arg, terminalKind)
}

func (o answerOptions) answerTo(question *v1alpha1.Question) (v1alpha1.Answer, error) {
	switch {
	case question == nil:
		return v1alpha1.Answer{}, errors.New("it has no open question")
	case o.question != "" && o.question != question.ID:
		return v1alpha1.Answer{}, fmt.Errorf("question %s is no longer open; now %s asks %q", o.question, question.ID, question.Text)
	case o.text != "":
		return answers.Text(question, o.text)
	case o.option != "":
		return answers.Option(question, o.option)
	}
	return v1alpha1.Answer{}, fmt.Errorf("it asks %q; name one of %q", question.Text, question.Options)
}

// objectName spells an Assignment or an AgentTerminal as kubectl does.
func objectName(object client.Object) string {
	kind := "agentterminal"
	if _, ok := object.(*v1alpha1.Assignment); ok {
		kind = "assignment"
	}
	return kind + "." + v1alpha1.GroupVersion.Group + "/" + object.GetName()
}
