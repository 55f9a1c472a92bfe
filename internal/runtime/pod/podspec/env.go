package podspec

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/shim/wire"
)

// referring returns the variables that the kubelet must look up. The daemon passes
// the others at each launch, so they stay as written and can change without a new Pod.
func referring(variables []v1alpha1.EnvVar) []v1alpha1.EnvVar {
	return slices.DeleteFunc(slices.Clone(variables), func(variable v1alpha1.EnvVar) bool { return variable.ValueFrom == nil })
}

// env gives each value from a Secret a second name, by which the shim knows to withhold and mask it.
func env(variables []v1alpha1.EnvVar) []corev1.EnvVar {
	var out []corev1.EnvVar
	variables = referring(variables)
	if !slices.ContainsFunc(variables, func(variable v1alpha1.EnvVar) bool { return variable.Name == "HOME" }) {
		out = append(out, corev1.EnvVar{Name: "HOME", Value: Home})
	}
	for i, variable := range variables {
		source := &corev1.EnvVarSource{}
		out = append(out, corev1.EnvVar{Name: variable.Name, ValueFrom: source})
		if ref := variable.ValueFrom.SecretKeyRef; ref != nil {
			source.SecretKeyRef = &corev1.SecretKeySelector{LocalObjectReference: local(ref.Name), Key: ref.Key, Optional: new(ref.Optional)}
			out = append(out, corev1.EnvVar{Name: fmt.Sprint(wire.SecretPrefix, i), ValueFrom: source})
		} else if ref := variable.ValueFrom.ConfigMapKeyRef; ref != nil {
			source.ConfigMapKeyRef = &corev1.ConfigMapKeySelector{LocalObjectReference: local(ref.Name), Key: ref.Key, Optional: new(ref.Optional)}
		}
	}
	return out
}

// envFrom does the same for whole Secrets.
func envFrom(sources []v1alpha1.EnvFromSource) []corev1.EnvFromSource {
	var out []corev1.EnvFromSource
	for i, source := range sources {
		if ref := source.SecretRef; ref != nil {
			secret := &corev1.SecretEnvSource{LocalObjectReference: local(ref.Name), Optional: new(ref.Optional)}
			out = append(out,
				corev1.EnvFromSource{Prefix: source.Prefix, SecretRef: secret},
				corev1.EnvFromSource{Prefix: fmt.Sprint(wire.SecretPrefix, i, "_"), SecretRef: secret})
		} else if ref := source.ConfigMapRef; ref != nil {
			configMap := &corev1.ConfigMapEnvSource{LocalObjectReference: local(ref.Name), Optional: new(ref.Optional)}
			out = append(out, corev1.EnvFromSource{Prefix: source.Prefix, ConfigMapRef: configMap})
		}
	}
	return out
}

func local(name string) corev1.LocalObjectReference { return corev1.LocalObjectReference{Name: name} }
