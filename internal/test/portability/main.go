// Command portability prints a line for each script in the folders that it is
// given: a digest of the output and the result, and what the run used. make
// portability compares those lines between platforms.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/djs-go/djs"
)

func main() {
	log.SetFlags(0)
	for _, folder := range os.Args[1:] {
		paths, err := filepath.Glob(filepath.Join(folder, "*.js"))
		if err != nil || len(paths) == 0 {
			log.Fatalf("%s has no scripts", folder)
		}
		for _, path := range paths {
			if err := report(path); err != nil {
				log.Fatalf("%s: %v", path, err)
			}
		}
	}
}

func report(path string) (err error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	name, digest := filepath.Base(path), sha256.New()
	program, err := djs.Compile(name, string(source))
	if err != nil {
		return err
	}
	box, err := djs.New(djs.WithConsole(digest))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, box.Close()) }()
	result, err := box.Run(context.Background(), program)
	if err != nil {
		return err
	}
	var data any
	if _, err := fmt.Fprintln(digest, result, result.Decode(&data)); err != nil {
		return err
	}
	used := box.Stats()
	_, err = fmt.Printf("%-32s output %x  fuel %10d  peak heap %9d  collections %d\n",
		name, digest.Sum(nil)[:8], used.Fuel, used.PeakHeap, used.Collections)
	return err
}
