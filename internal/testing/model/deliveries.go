package model

// occurrence is where one token stands in a request.
type occurrence struct {
	id string
	// total counts it in the whole conversation, and fresh after the model's last answer.
	total, fresh int
	// answersBefore places its first appearance.
	answersBefore int
	// newest marks a token of the last text that has any.
	newest bool
}

type sightingKey struct{ session, id string }

// sighting is the last request in which a token was fresh.
type sighting struct {
	occurrence
	request *Request
	items   int
}

// occurrences also looks in tool results and asides, where CLIs put a prompt that arrives in mid-turn.
func (c *conversation) occurrences() []occurrence {
	var found []occurrence
	var newest []string
	index := map[string]int{}
	fresh, answers := c.fresh(), 0
	for i, it := range c.items {
		if it.role == assistant {
			answers++
		}
		ids := tokens(it.text)
		for _, id := range ids {
			if _, seen := index[id]; !seen {
				index[id], found = len(found), append(found, occurrence{id: id, answersBefore: answers})
			}
			found[index[id]].total++
			if i >= fresh {
				found[index[id]].fresh++
			}
		}
		if len(ids) > 0 {
			newest = ids
		}
	}
	for _, id := range newest {
		found[index[id]].newest = true
	}
	return found
}

func (s *Server) countDeliveries(r *Request, found []occurrence, items int) {
	for _, o := range found {
		if o.fresh == 0 {
			continue
		}
		key, now := sightingKey{r.Session, o.id}, sighting{o, r, items}
		for range now.deliveriesSince(s.sightings[key]) {
			r.Delivered = append(r.Delivered, o.id)
		}
		s.sightings[key] = now
	}
	s.order = append(s.order, r.Delivered...)
}

// deliveriesSince tells a new delivery from a CLI repeating itself. One case cannot be told:
// a prompt that failed, left the history and was sent again looks like a retry.
func (now sighting) deliveriesSince(last sighting) int {
	if last.request == nil {
		return now.fresh
	}
	samePlace := now.answersBefore == last.answersBefore
	switch {
	case now.total > last.total:
		return min(now.total-last.total, now.fresh)
	case !now.newest:
		// An unanswered or compacted prompt is carried along with a later one.
		return 0
	case samePlace && last.request.Outcome == Failed:
		return 0
	case samePlace && last.request.Outcome != Done && now.items > last.items:
		// The conversation has gone on from an interrupted prompt.
		return 0
	}
	return now.fresh
}
