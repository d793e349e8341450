package main

func Example() {
	main()
	// Output:
	// 900 finished, and 100 ran out of fuel after 50 slices
	// those that finished took under half as many turns: true
}
