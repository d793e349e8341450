package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
)

// payloads gives the JSON that a script's three tools return between them.
var payloads = []struct {
	label          string
	bytes, repeats int
}{
	{"1KB", 1 << 10, 200},
	{"32KB", 32 << 10, 20},
	{"1MB", 1 << 20, 1},
}

// loadToolScripts builds payloads only for the names that match, so that others do not count as peak memory.
func loadToolScripts(filter *regexp.Regexp) ([]workload, error) {
	scripts, err := loadScripts("tools", "tools", "tools")
	if err != nil {
		return nil, err
	}
	var list []workload
	for _, payload := range payloads {
		for _, w := range scripts {
			if w.name += "-" + payload.label; filter.MatchString(w.name) {
				w.expectedFile = filepath.Join("tools", w.name+".out")
				w.tools, w.repeats = shopData(payload.bytes), payload.repeats
				list = append(list, w)
			}
		}
	}
	return list, nil
}

// shopData makes the same customers, products and orders every time, about size bytes in all.
func shopData(size int) map[string]string {
	r := rand.New(rand.NewPCG(1, 2))
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	customers, customerCount := jsonArray(size/5, func(id int) string {
		return fmt.Sprintf(`{"id":%d,"name":"%s %s %d","region":%q,"active":%t}`, id, pick("Amber", "Harbor", "Café", "Quartz"),
			pick("Works", "Supply", "Labs"), id, pick("north", "south", "east", "west"), r.IntN(5) > 0)
	})
	products, productCount := jsonArray(size/5, func(id int) string {
		return fmt.Sprintf(`{"sku":"P%d","title":"%s %s","price":%d.%02d,"stock":%d}`, id, pick("Steel", "Oak", "Glass"),
			pick("kettle", "lantern", "basket"), 1+r.IntN(200), r.IntN(100), r.IntN(20))
	})
	orders, _ := jsonArray(size*3/5, func(id int) string {
		items := make([]string, 1+r.IntN(3))
		for i := range items {
			items[i] = fmt.Sprintf(`{"sku":"P%d","qty":%d}`, r.IntN(productCount), 1+r.IntN(9))
		}
		return fmt.Sprintf(`{"id":%d,"customer":%d,"status":%q,"placed":"2025-%02d-%02d","items":[%s]}`, id, r.IntN(customerCount),
			pick("open", "paid", "paid", "shipped"), 1+r.IntN(12), 1+r.IntN(28), strings.Join(items, ","))
	})
	return map[string]string{"customers": customers, "products": products, "orders": orders}
}

func jsonArray(size int, element func(index int) string) (text string, count int) {
	var elements []string
	for length := 0; length < size; {
		next := element(len(elements))
		elements = append(elements, next)
		length += len(next) + 1
	}
	return "[" + strings.Join(elements, ",") + "]", len(elements)
}
