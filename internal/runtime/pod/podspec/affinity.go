package podspec

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/paneward/paneward/api/v1alpha1"
)

func affinity(given *v1alpha1.Affinity) *corev1.Affinity {
	if given == nil {
		return nil
	}
	out := &corev1.Affinity{PodAffinity: podAffinity(given.PodAffinity), PodAntiAffinity: (*corev1.PodAntiAffinity)(podAffinity(given.PodAntiAffinity))}
	if nodes := given.NodeAffinity; nodes != nil {
		out.NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: nodes.Required}
		preferred := &out.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution
		for _, term := range nodes.Preferred {
			*preferred = append(*preferred, corev1.PreferredSchedulingTerm(term))
		}
	}
	return out
}

func podAffinity(given *v1alpha1.PodAffinity) *corev1.PodAffinity {
	if given == nil {
		return nil
	}
	out := &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: given.Required}
	preferred := &out.PreferredDuringSchedulingIgnoredDuringExecution
	for _, term := range given.Preferred {
		*preferred = append(*preferred, corev1.WeightedPodAffinityTerm(term))
	}
	return out
}
