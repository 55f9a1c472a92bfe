package cli

import (
	"context"
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/rest"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/controllers"
	"github.com/paneward/paneward/internal/activity"
	"github.com/paneward/paneward/internal/runtime/pod/podspec"
	"github.com/paneward/paneward/internal/statedir"
	"github.com/paneward/paneward/internal/version"
)

var pullPolicies = []corev1.PullPolicy{"", corev1.PullAlways, corev1.PullIfNotPresent, corev1.PullNever}

// processOptions are what the two cluster processes share.
type processOptions struct {
	controllers.Endpoints
	namespace string
	verbosity int
}

func (o *processOptions) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.namespace, "system-namespace", controllers.SystemNamespace, "Namespace that holds Paneward's Leases")
	addMetricsFlag(flags, &o.Metrics)
	flags.StringVar(&o.Health, "health-probe-bind-address", "0", "Serve /healthz and /readyz on this address, such as :8081; 0 is off")
	addVerbosityFlag(flags, &o.verbosity)
}

func addMetricsFlag(flags *pflag.FlagSet, address *string) {
	flags.StringVar(address, "metrics-bind-address", "0", "Serve /metrics, to anyone, on this address, such as 127.0.0.1:8080; 0 is off")
}

func checkAddress(flag, address string) error {
	if _, _, err := net.SplitHostPort(address); err != nil && address != "0" {
		return usagef("--%s must be HOST:PORT, :PORT or 0, not %q", flag, address)
	}
	return nil
}

func (o *processOptions) validate(flags *pflag.FlagSet) error {
	switch {
	case flags.Changed("namespace"):
		return usagef("--namespace does not apply here: the Leases are in --system-namespace")
	case len(validation.IsDNS1123Label(o.namespace)) > 0:
		return usagef("--system-namespace %q is not a namespace's name", o.namespace)
	}
	return firstError(checkAddress("metrics-bind-address", o.Metrics), checkAddress("health-probe-bind-address", o.Health), checkVerbosity(o.verbosity))
}

func firstError(errs ...error) error {
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return errs[i]
	}
	return nil
}

// runProcess runs until a signal, which is no error.
func (a *app) runProcess(ctx context.Context, what string, options processOptions, run func(context.Context, *rest.Config) error) error {
	server, err := a.conn.Cluster()
	if err != nil {
		return err
	}
	log := setUpLogging(a.ErrOut, options.verbosity)
	ctx, stop := untilSignal(logr.NewContext(ctx, log))
	defer stop()
	log.Info("Starting the "+what, "server", server.Host, "version", version.String())
	if err := run(ctx, server); err != nil && ctx.Err() == nil {
		return fmt.Errorf("the %s stopped: %w", what, err)
	}
	log.Info("Stopped; agents are left running")
	return nil
}

func (a *app) managerCommand() *cobra.Command {
	var process processOptions
	var shim podspec.Shim
	var leaderElect bool
	command := &cobra.Command{
		Use:   "manager --shim-image IMAGE",
		Short: "Run a cluster's manager",
		Long: "Run the manager, which creates the terminals' Pods, binds terminals and Assignments to nodes, and reports lost nodes.\n" +
			"It uses the kubeconfig's cluster, or the one that it runs in. Ending it disturbs no agent.",
		Example:           `  paneward manager --shim-image paneward:latest --leader-elect --metrics-bind-address :8080`,
		Args:              wantArgs(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			switch err := process.validate(command.Flags()); {
			case err != nil:
				return err
			case shim.Image == "":
				return usagef("name Paneward's own image with --shim-image: each agent's Pod copies the shim from it")
			case !slices.Contains(pullPolicies, shim.PullPolicy):
				return usagef("--shim-image-pull-policy must be Always, IfNotPresent or Never, not %q", shim.PullPolicy)
			}
			return a.runProcess(command.Context(), "manager", process, func(ctx context.Context, server *rest.Config) error {
				return controllers.RunManager(ctx, server, controllers.ManagerOptions{
					Endpoints: process.Endpoints, Namespace: process.namespace, LeaderElect: leaderElect, Shim: &shim,
				})
			})
		},
	}
	flags := command.Flags()
	process.addFlags(flags)
	flags.StringVar(&shim.Image, "shim-image", "", "Paneward's own image, from which each agent's Pod copies the shim")
	flags.StringVar((*string)(&shim.PullPolicy), "shim-image-pull-policy", "", "Always, IfNotPresent or Never (default: as Kubernetes chooses)")
	flags.BoolVar(&leaderElect, "leader-elect", false, "Act only while holding the leader's Lease")
	return command
}

func (a *app) nodeCommand() *cobra.Command {
	var process processOptions
	var runtime string
	node := controllers.NodeOptions{Timing: activity.DefaultTiming}
	command := &cobra.Command{
		Use:   "node --runtime (Pod | Host) --name NAME",
		Short: "Run a cluster's node daemon, or join this machine to one",
		Long: "Run a node daemon. With --runtime Pod it is the DaemonSet's, and serves the agent Pods of one Node.\n" +
			"With --runtime Host it runs agents on this machine, as you, for anyone who may create a terminal in the\n" +
			"namespaces that you give it. Ending it disturbs no agent.",
		Example: `  paneward node --runtime Pod --name "$NODE_NAME"

  # Lend this workstation to one team
  paneward node --runtime Host --name desk --serve-namespace team-a --dir desk-state --kubeconfig desk.kubeconfig`,
		Args:              wantArgs(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			flags := command.Flags()
			if err := firstError(process.validate(flags), checkTiming(node.Timing), checkMaxTerminals(node.MaxTerminals), checkNode(flags, v1alpha1.Runtime(runtime), &node)); err != nil {
				return err
			}
			node.Endpoints, node.Namespace = process.Endpoints, process.namespace
			return a.runProcess(command.Context(), "node daemon", process, func(ctx context.Context, server *rest.Config) error {
				if v1alpha1.Runtime(runtime) == v1alpha1.RuntimeHost {
					if err := a.takeStateFolder(&node); err != nil {
						return err
					}
				}
				return controllers.RunNode(ctx, server, node)
			})
		},
	}
	flags := command.Flags()
	process.addFlags(flags)
	addTimingFlags(flags, &node.Timing)
	addMaxTerminalsFlag(flags, &node.MaxTerminals)
	flags.StringVar(&runtime, "runtime", "", "Pod or Host")
	flags.StringVar(&node.Name, "name", "", "The Node's name, or for a Host node one that no Node has")
	flags.StringVar(&node.KubeletDir, "kubelet-dir", "/var/lib/kubelet", "For Pod: the kubelet's root folder")
	flags.StringSliceVar(&node.Serves, "serve-namespace", nil, "For Host: a namespace whose terminals may run here; can be repeated")
	flags.DurationVar(&node.LeaseDuration, "lease-duration", controllers.DefaultLease, "How long this daemon may be silent before its terminals are Unknown")
	completeFlag(command, "runtime", string(v1alpha1.RuntimePod), string(v1alpha1.RuntimeHost))
	return command
}

func checkNode(flags *pflag.FlagSet, runtime v1alpha1.Runtime, node *controllers.NodeOptions) error {
	isPod := runtime == v1alpha1.RuntimePod
	switch {
	case !isPod && runtime != v1alpha1.RuntimeHost:
		return usagef("--runtime must be Pod or Host")
	case len(validation.IsDNS1123Subdomain(node.Name)) > 0:
		return usagef("--name must be lower-case letters, digits, '-' and '.', with a letter or digit at each end")
	case node.LeaseDuration < time.Second || node.LeaseDuration > time.Hour:
		return usagef("--lease-duration must be from 1s to 1h, not %s", node.LeaseDuration)
	case isPod && (len(node.Serves) > 0 || flags.Changed("dir")):
		return usagef("--serve-namespace and --dir go with --runtime Host")
	case isPod && node.KubeletDir == "":
		return usagef("--kubelet-dir must not be empty")
	case isPod:
		return nil
	case flags.Changed("kubelet-dir"):
		return usagef("--kubelet-dir goes with --runtime Pod")
	case len(node.Serves) == 0:
		return usagef("a Host node needs --serve-namespace: whoever may create a terminal there can run any command here, as you")
	case !flags.Changed("dir"):
		return usagef("a Host node needs a state folder of its own: name one with --dir")
	}
	for _, namespace := range node.Serves {
		if len(validation.IsDNS1123Label(namespace)) > 0 {
			return usagef("--serve-namespace %q is not a namespace's name", namespace)
		}
	}
	return nil
}

// takeStateFolder makes the daemon a Host node. The folder's lock goes with the process.
func (a *app) takeStateFolder(node *controllers.NodeOptions) error {
	dir, err := a.conn.Dir()
	if err != nil {
		return err
	}
	if dir, err = statedir.Open(dir.Path()); err != nil {
		return err
	}
	node.KubeletDir, node.TerminalsDir = "", dir.Terminals()
	_, err = dir.Lock()
	return err
}
